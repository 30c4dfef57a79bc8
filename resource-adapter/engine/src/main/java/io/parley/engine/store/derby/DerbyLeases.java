package io.parley.engine.store.derby;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.LeaseRows;
import io.parley.engine.store.messages.MessageRows.Taken;
import io.parley.engine.store.messages.MessageRows.Wanted;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Leases on Derby. They read single rows by their keys, which costs half of what an inbox's range does. */
record DerbyLeases(Sql sql, DerbySides sides, DerbyMessageRows messages) implements LeaseRows {
    private static final String AT = " FROM parley.message WHERE handle = ? AND place = ?";
    private static final String MESSAGE = "SELECT " + Columns.MESSAGE + AT;
    private static final String ENTRY = "SELECT handle, place, due, arrival" + AT;
    private static final String END = "DELETE FROM parley.failure WHERE handle = ? AND place = ? AND reason = ?";

    @Override
    public Optional<StoredMessage> lease(Request request, StoredSide side, NewLease lease) {
        Supplier<Claim> look = () -> Claim.of(
                sides
                        .find(side.handle())
                        .filter(now -> isAsSeen(now, side))
                        .flatMap(any -> toLease(side, lease, request.now()))
                        .map(message -> Inbox.of(side, List.of(message)))
                        .stream()
                        .toList(),
                false);
        Optional<StoredMessage> found =
                messages.claim(request, side.group().id(), Duration.ZERO, look).inboxes().stream()
                        .findFirst()
                        .flatMap(Inbox::next);
        found.ifPresent(message -> {
            var attempts = new StoredMessage.Attempts(1, lease.until(), true);
            new FailureTable(sql).insert(lease.record());
            messages.update(side.handle(), message.with(attempts).filedUnder(lease.until()));
        });
        return found;
    }

    @Override
    public Optional<Taken> take(Request request, Leased leased) {
        long place = leased.message().place();
        StoredSide side = sides.lock(leased.side().handle(), false)
                .filter(now -> isAsSeen(now, leased.side()))
                .orElse(null);
        if (side == null || sql.update(END, side.handle(), place, leased.reason()) == 0) {
            return Optional.empty();
        }
        messages.delete(side.handle(), List.of(leased.message()));
        sides.update(side, side.expecting(place + 1));
        long horizon = messages.horizon(side.handle());
        IndexPage.Entry next = sql.first(ENTRY, Columns::entry, side.handle(), place + 1)
                .filter(entry -> entry.arrival() < horizon)
                .orElse(null);
        return Optional.of(new Taken(new Wanted(side, place, false), leased.message(), next));
    }

    private Optional<StoredMessage> toLease(StoredSide side, NewLease lease, long now) {
        long horizon = messages.horizon(side.handle());
        return sql.first(
                        MESSAGE, Columns::message, side.handle(), lease.record().place())
                .filter(message -> message.arrival() < horizon
                        && message.due() <= now
                        && !message.hasBeenTried()
                        && message.payload().type().equals(lease.type())
                        && message.payload().expiresAt() > now
                        && sides.handlesIn(side.group().id()).size() == 1);
    }

    /** Whether it expects the same message, and can have none out of band. */
    private static boolean isAsSeen(StoredSide side, StoredSide seen) {
        return side.standing().equals(seen.standing())
                && side.counters().receive() == seen.counters().receive()
                && side.counters().outOfBand() == 0
                && (side.signal() == null || side.signal() == Signal.ENDED);
    }
}
