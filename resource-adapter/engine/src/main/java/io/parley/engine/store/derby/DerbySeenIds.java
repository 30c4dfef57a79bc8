package io.parley.engine.store.derby;

import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.patterns.SeenIds;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;

/** Each row is guarded by a lock in the JVM, so nobody waits for it in the database. */
record DerbySeenIds(StoreTransaction transaction) implements SeenIds {
    @Override
    public Set<UUID> record(SortedMap<UUID, Long> windowEnds, long now) {
        Set<UUID> recorded = new HashSet<>();
        windowEnds.forEach((id, end) -> {
            transaction.locks().lock(lockName(id));
            Optional<Long> earlier = windowEnd(id);
            if (earlier.isEmpty()) {
                transaction.sql().write("INSERT INTO parley.seen_id (expires_at, id) VALUES (?, ?)", end, id);
                recorded.add(id);
            } else if (earlier.get() <= now) {
                transaction.sql().write("UPDATE parley.seen_id SET expires_at = ? WHERE id = ?", end, id);
                recorded.add(id);
            }
        });
        return recorded;
    }

    @Override
    public int deleteExpired(long now, int max) {
        int deleted = 0;
        for (UUID id : transaction.sql().query("""
                SELECT id FROM parley.seen_id --DERBY-PROPERTIES index=SEEN_ID_BY_TIME
                WHERE expires_at <= ? FETCH FIRST ? ROWS ONLY""", Row::uuid, now, max)) {
            if (transaction.locks().tryLock(lockName(id))
                    && windowEnd(id).filter(end -> end <= now).isPresent()) {
                deleted += transaction.sql().update("DELETE FROM parley.seen_id WHERE id = ?", id);
            }
        }
        return deleted;
    }

    private Optional<Long> windowEnd(UUID id) {
        return transaction.sql().first("SELECT expires_at FROM parley.seen_id WHERE id = ?", Row::number, id);
    }

    private static String lockName(UUID id) {
        return "seen " + id;
    }
}
