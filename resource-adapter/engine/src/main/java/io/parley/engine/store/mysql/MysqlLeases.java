package io.parley.engine.store.mysql;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.LeaseRows;
import io.parley.engine.store.messages.MessageRows.Taken;
import java.util.Optional;

/** Calls the two procedures of a lease. */
record MysqlLeases(Sql sql, MysqlSession session) implements LeaseRows {
    private static final String LEASE = "CALL parley.lease(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String TAKE = "CALL parley.take_leased(?, ?, ?, ?, ?, ?, ?, ?)";

    @Override
    public Optional<StoredMessage> lease(Request request, StoredSide side, NewLease lease) {
        Optional<StoredMessage> message = sql.first(
                LEASE,
                row -> Columns.untried(row, lease.record().place()),
                LeaseRows.values(session.missingWitness(), request, side, lease));
        message.ifPresent(any -> session.wrote(request.catalogVersion()));
        return message;
    }

    @Override
    public Optional<Taken> take(Request request, Leased leased) {
        Optional<Taken> taken = sql.first(
                TAKE, row -> LeaseRows.taken(row, leased), LeaseRows.values(session.missingWitness(), request, leased));
        taken.ifPresent(any -> session.wrote(request.catalogVersion()));
        return taken;
    }
}
