package io.parley.engine.store.mysql;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.patterns.SeenIds;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;

/** An id's lock is a row that has long expired, if it has no other. */
record MysqlSeenIds(Sql sql, MysqlSession session) implements SeenIds {
    private static final String RENEW =
            "UPDATE parley.seen_id /*key=id*/ SET expires_at = ? WHERE id = ? AND expires_at <= ?";

    @Override
    public Set<UUID> record(SortedMap<UUID, Long> windowEnds, long now) {
        Set<UUID> recorded = new HashSet<>();
        windowEnds.forEach((id, end) -> {
            session.acquire(MysqlSession.Lock.SEEN_ID, id, true);
            if (sql.update(RENEW, end, id, now) > 0) {
                recorded.add(id);
            }
        });
        return recorded;
    }

    @Override
    public int deleteExpired(long now, int max) {
        String expired =
                "SELECT id FROM parley.seen_id /*index=seen_id_by_time*/ WHERE expires_at <= ? LIMIT ? FOR UPDATE SKIP LOCKED";
        List<UUID> ids = sql.query(expired, Row::uuid, now, max);
        ids.forEach(id -> sql.write("DELETE FROM parley.seen_id WHERE id = ?", id));
        return ids.size();
    }
}
