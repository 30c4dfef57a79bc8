package io.parley.engine.store.derby;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.LeaseRows;
import io.parley.engine.store.messages.MessageRows.Taken;
import io.parley.engine.store.messages.MessageRows.Wanted;
import java.util.Optional;
import java.util.function.Predicate;

/** Leases on Derby, which lock and read as a take does. */
record DerbyLeases(Sql sql, DerbySides sides, DerbyMessageRows messages) implements LeaseRows {
    private static final String END = "DELETE FROM parley.failure WHERE handle = ? AND place = ? AND reason = ?";

    @Override
    public Optional<StoredMessage> lease(Request request, StoredSide side, NewLease lease) {
        Predicate<StoredMessage> fits = message -> message.payload().type().equals(lease.type())
                && message.payload().expiresAt() > request.now()
                && sides.handlesIn(side.group().id()).size() == 1;
        Optional<StoredMessage> found = messages.lockNext(request, side, fits).flatMap(Inbox::next);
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
                .filter(now -> DerbyMessageRows.isAsSeen(now, leased.side()))
                .orElse(null);
        if (side == null || sql.update(END, side.handle(), place, leased.reason()) == 0) {
            return Optional.empty();
        }
        return Optional.of(messages.take(new Wanted(side, place, false), side, leased.message()));
    }
}
