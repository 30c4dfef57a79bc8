package io.parley.engine.store.postgres;

import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.transport.TransportState;
import java.util.UUID;

/** A database of PostgreSQL is known by its cluster's identifier, and by its own oid and that of a table. */
final class PostgresTransportState extends TransportState {
    private static final String UNKNOWN_CLUSTER = "unknown";

    private boolean durable;

    PostgresTransportState(StoreTransaction transaction) {
        super(transaction);
    }

    @Override
    public String location() {
        // Some hosted services keep the cluster's identifier from ordinary users.
        boolean identified = sql.first("SELECT has_function_privilege('pg_control_system()', 'EXECUTE')", Row::flag)
                .orElseThrow();
        String cluster = identified
                ? sql.first("SELECT system_identifier::text FROM pg_control_system()", Row::text)
                        .orElseThrow()
                : UNKNOWN_CLUSTER;
        return "PostgreSQL cluster " + cluster + sql.first("""
                SELECT ', database ' || d.oid || ', table ' || s.tableoid
                FROM pg_database d, parley.transport_state s WHERE d.datname = current_database()""", Row::text).orElseThrow();
    }

    @Override
    public boolean isSamePlace(String one, String other) {
        return one.equals(other) || withoutCluster(one).equals(other) || one.equals(withoutCluster(other));
    }

    @Override
    public void pinPlansToIndexes() {
        sql.write("""
                SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                       set_config('enable_sort', 'off', true), set_config('jit', 'off', true)""");
    }

    @Override
    public void commitDurably(UUID remoteDialog) {
        if (!durable) {
            durable = true;
            sql.write("""
                    SELECT set_config('synchronous_commit', 'on', true)
                    WHERE current_setting('synchronous_commit') <> 'remote_apply'""");
            // Only a transaction that has written waits for the log, and it waits for all earlier commits too.
            sql.write("UPDATE parley.remote_dialog SET review_at = review_at WHERE handle = ?", remoteDialog);
        }
    }

    /** As a user sees it who may not read the cluster's identifier. */
    private static String withoutCluster(String location) {
        return location.replaceFirst("^(PostgreSQL cluster )-?\\d+", "$1" + UNKNOWN_CLUSTER);
    }
}
