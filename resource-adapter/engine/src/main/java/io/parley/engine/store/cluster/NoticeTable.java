package io.parley.engine.store.cluster;

import io.parley.engine.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Each server's latest notices. It numbers them, and writes each over an older one, so the table does not grow. */
final class NoticeTable {
    private static final int KEPT = 16;
    private static final long FORGOTTEN_MILLIS = 600_000;

    private record Posted(UUID server, long number, String payload) {}

    private final Store store;
    private final UUID own;
    private final Map<UUID, Long> lastRead = new HashMap<>();
    private long written;

    NoticeTable(Store store, UUID own) {
        this.store = store;
        this.own = own;
    }

    synchronized void post(Notice notice) {
        long number = ++written;
        Object[] values = {number, store.clock().millis(), notice.payload(), own, (int) (number % KEPT)};
        String update =
                "UPDATE parley.notice SET number = ?, posted_at = ?, payload = ? WHERE server_id = ? AND slot = ?";
        String insert =
                "INSERT INTO parley.notice (number, posted_at, payload, server_id, slot) VALUES (?, ?, ?, ?, ?)";
        store.directly(
                "The other servers could not be notified",
                db -> db.update(update, values) > 0 || db.update(insert, values) > 0);
    }

    /** The other servers' notices since the last call. Where some have been written over, it says to look at everything. */
    List<Notice> read() {
        String query =
                "SELECT server_id, number, payload FROM parley.notice WHERE server_id <> ? AND posted_at > ? ORDER BY number";
        long recently = store.clock().millis() - Peers.SILENCE.toMillis();
        List<Posted> all = store.directly(
                "The other servers' notices could not be read",
                db -> db.query(query, row -> new Posted(row.uuid(), row.number(), row.text()), own, recently));
        lastRead.keySet().retainAll(all.stream().map(Posted::server).toList());
        List<Notice> news = new ArrayList<>();
        for (Posted posted : all) {
            long expected = lastRead.getOrDefault(posted.server, 0L) + 1;
            if (posted.number > expected) {
                news.add(Notice.lookAtEverything(posted.server));
            }
            if (posted.number >= expected) {
                lastRead.put(posted.server, posted.number);
                Notice.parse(posted.payload).ifPresent(news::add);
            }
        }
        return news;
    }

    /** Deletes what servers have posted long ago. */
    void deleteOld() {
        long before = store.clock().millis() - FORGOTTEN_MILLIS;
        store.directly(
                "Old notices could not be deleted",
                db -> db.update("DELETE FROM parley.notice WHERE posted_at < ?", before));
    }
}
