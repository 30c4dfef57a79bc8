package io.parley.engine.store.mysql;

import io.parley.BrokerException;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.transport.TransportState;
import java.util.UUID;

/** A database is known by its name, and by when a procedure was made: a replica keeps that time, and a dump does not. */
final class MysqlTransportState extends TransportState {
    static final String LOCATION = """
            (SELECT CONCAT('database ', DATABASE(), ', set up at Unix time ', COALESCE(FLOOR(UNIX_TIMESTAMP(MIN(created))), 0))
             FROM information_schema.routines WHERE routine_schema = DATABASE() AND routine_name = 'parley.send')""";
    private static final String MAY_LOSE_COMMITS =
            "SELECT @@innodb_flush_log_at_trx_commit IN (0, 2) OR (@@log_bin AND @@sync_binlog <> 1)";

    MysqlTransportState(StoreTransaction transaction) {
        super(transaction);
    }

    @Override
    public String location() {
        return sql.query("SELECT " + LOCATION, Row::text).get(0);
    }

    /** No session can choose its own durability. Only a transaction that has written, as its witness does, waits for the log. */
    @Override
    public void commitDurably(UUID remoteDialog) {
        if (sql.query(MAY_LOSE_COMMITS, Row::flag).get(0)) {
            throw new BrokerException(
                    "The database can lose its last commits in a crash, so the broker tells other brokers"
                            + " nothing; set innodb_flush_log_at_trx_commit = 1 and, with a binary log, sync_binlog = 1.");
        }
        sql.countWrite();
    }
}
