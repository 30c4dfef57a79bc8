package io.parley.engine.store.messages;

import io.parley.Leased;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.failures.FailureTable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Leases in a database that has the two routines for them. */
public record RoutineLeases(Routines routines) implements LeaseRows {
    @Override
    public Optional<StoredMessage> lease(Claim.Request request, StoredSide side, NewLease lease) {
        FailureTable.Failing record = lease.record();
        return routines.call(
                "lease",
                side,
                request.catalogVersion(),
                row -> Columns.untried(row, record.place()),
                Columns.joined(
                        compared(request, side, record.place()),
                        request.now(),
                        lease.type(),
                        lease.until(),
                        record.id(),
                        record.failure().cause(),
                        record.failure().reason()));
    }

    @Override
    public Optional<MessageRows.Taken> take(Claim.Request request, Leased leased) {
        StoredSide side = leased.side();
        var wanted = new MessageRows.Wanted(side, leased.message().place(), false);
        return routines.call(
                "take_leased",
                side,
                request.catalogVersion(),
                row -> new MessageRows.Taken(wanted, leased.message(), Columns.next(row, side)),
                Columns.joined(compared(request, side, wanted.place()), leased.reason()));
    }

    private static @Nullable Object[] compared(Claim.Request request, StoredSide side, long place) {
        return new @Nullable Object[] {
            side.handle(), side.groupId(), side.standing().state(), place, request.queueId(), request.catalogVersion()
        };
    }
}
