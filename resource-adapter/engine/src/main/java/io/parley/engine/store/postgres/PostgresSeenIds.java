package io.parley.engine.store.postgres;

import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.patterns.SeenIds;
import java.time.Duration;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;

/** The primary key decides between senders, in one round trip for any number of ids. */
record PostgresSeenIds(Sql sql, Duration lockWait) implements SeenIds {
    @Override
    public Set<UUID> record(SortedMap<UUID, Long> windowEnds, long now) {
        return Set.copyOf(sql.query(
                "SELECT * FROM parley.record_ids(?::uuid[], ?::bigint[], ?, ?)",
                Row::uuid,
                Columns.array(windowEnds.keySet()),
                Columns.array(windowEnds.values()),
                now,
                Math.max(1, Math.min(lockWait.toMillis(), Integer.MAX_VALUE))));
    }

    @Override
    public int deleteExpired(long now, int max) {
        return sql.first("SELECT parley.delete_expired_ids(?, ?)", Row::integer, now, max)
                .orElse(0);
    }
}
