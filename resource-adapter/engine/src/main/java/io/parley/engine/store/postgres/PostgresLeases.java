package io.parley.engine.store.postgres;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.LeaseRows;
import io.parley.engine.store.messages.MessageRows.Taken;
import java.util.Optional;

/** Calls the two functions of a lease. */
record PostgresLeases(Sql sql, PostgresClaims claims) implements LeaseRows {
    private static final String LEASE = "SELECT * FROM parley.lease(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String TAKE = "SELECT * FROM parley.take_leased(?, ?, ?, ?, ?, ?, ?, ?)";

    @Override
    public Optional<StoredMessage> lease(Request request, StoredSide side, NewLease lease) {
        Optional<StoredMessage> message = sql.first(
                LEASE,
                row -> Columns.untried(row, lease.record().place()),
                LeaseRows.values(PostgresSides.passed(side), request, side, lease));
        message.ifPresent(any -> claims.wrote(request, 1));
        return message;
    }

    @Override
    public Optional<Taken> take(Request request, Leased leased) {
        Optional<Taken> taken = sql.first(
                TAKE,
                row -> LeaseRows.taken(row, leased),
                LeaseRows.values(PostgresSides.passed(leased.side()), request, leased));
        taken.ifPresent(any -> claims.wrote(request, 1));
        return taken;
    }
}
