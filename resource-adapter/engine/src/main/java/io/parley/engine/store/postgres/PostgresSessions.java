package io.parley.engine.store.postgres;

import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.watch.DatabaseSessions;
import java.util.List;

/** What pg_stat_activity and pg_prepared_xacts say of open transactions. */
record PostgresSessions(Sql sql) implements DatabaseSessions {
    private static final String SESSIONS = """
            SELECT format('session %s (user %s, application %s)', a.pid, a.usename, coalesce(nullif(a.application_name, ''), 'unnamed')),
                   (extract(epoch FROM a.xact_start) * 1000)::bigint, format('SELECT pg_terminate_backend(%s);', a.pid)
            FROM pg_stat_activity a
            WHERE a.datname = current_database() AND a.pid <> pg_backend_pid() AND a.backend_type = 'client backend'
              AND a.xact_start <= to_timestamp(? / 1000.0)\s""";

    @Override
    public List<Open> onDialogs(long before) {
        return query(SESSIONS + """
                AND a.pid IN (SELECT l.pid FROM pg_locks l WHERE l.granted AND l.locktype = 'advisory'
                              AND l.classid = 1346458188 AND l.objid = parley.gate()::oid)
                ORDER BY 2""", before);
    }

    @Override
    public List<Open> blockingVacuum(long before) {
        return query(SESSIONS + """
                AND (a.backend_xmin IS NOT NULL OR a.backend_xid IS NOT NULL)
                UNION ALL
                SELECT format('prepared transaction %L', p.gid), (extract(epoch FROM p.prepared) * 1000)::bigint,
                       format('COMMIT PREPARED %1$L; or ROLLBACK PREPARED %1$L;', p.gid)
                FROM pg_prepared_xacts p WHERE p.database = current_database() AND p.prepared <= to_timestamp(? / 1000.0)
                ORDER BY 2""", before, before);
    }

    private List<Open> query(String query, Object... values) {
        return sql.query(query, row -> new Open(row.text(), row.number(), row.text()), values);
    }
}
