package io.parley.engine.store.derby;

import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Claim.Request;
import io.parley.engine.store.Columns;
import io.parley.engine.store.FailureTable;
import io.parley.engine.store.LeaseRows;
import io.parley.engine.store.MessageRows.Taken;
import io.parley.engine.store.MessageRows.Wanted;
import io.parley.engine.store.Sql;
import io.parley.engine.store.dispatch.IndexPage;
import java.util.List;
import java.util.Optional;

/** Leases on Derby. They read single rows by their keys, which costs half of what an inbox's range does. */
record DerbyLeases(Sql sql, DerbySides sides, DerbyMessageRows messages) implements LeaseRows {
    private static final String AT = " FROM parley.message WHERE handle = ? AND place = ?";
    private static final String MESSAGE = "SELECT " + Columns.MESSAGE + AT;
    private static final String ENTRY = "SELECT handle, place, due, arrival" + AT;
    private static final String END = "DELETE FROM parley.failure WHERE handle = ? AND place = ? AND reason = ?";

    @Override
    public Optional<StoredMessage> lease(Request request, StoredSide side, NewLease lease) {
        if (lock(side).isEmpty() || messages.refusal(request).isPresent()) {
            return Optional.empty();
        }
        long horizon = messages.horizon(side.handle());
        Optional<StoredMessage> found = sql.first(
                        MESSAGE, Columns::message, side.handle(), lease.record().place())
                .filter(message -> message.arrival() < horizon
                        && message.due() <= request.now()
                        && !message.hasBeenTried()
                        && message.payload().type().equals(lease.type())
                        && message.payload().expiresAt() > request.now()
                        && sides.handlesIn(side.group().id()).size() == 1);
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
        StoredSide side = lock(leased.side()).orElse(null);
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

    /** The side as it is now, if it is free, expects the same message, and can have none out of band. */
    private Optional<StoredSide> lock(StoredSide seen) {
        return sides.lock(seen.handle(), false)
                .filter(side -> side.standing().equals(seen.standing())
                        && side.counters().receive() == seen.counters().receive()
                        && side.counters().outOfBand() == 0
                        && (side.signal() == null || side.signal() == Signal.ENDED));
    }
}
