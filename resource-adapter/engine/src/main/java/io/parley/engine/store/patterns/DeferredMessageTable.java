package io.parley.engine.store.patterns;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The copies that wait behind their subscriber's history. Whoever deletes must hold {@link TopicMessageTable#LOCK}. */
public record DeferredMessageTable(StoreTransaction transaction) {
    private static final String COLUMNS =
            "topic_id, item, from_service, to_service, contract_name, " + Columns.ENVELOPE;

    /** It has the place of the message that it is a copy of. */
    public record Deferred(
            UUID id, int topicId, int item, String fromService, String toService, String contract, Envelope envelope) {}

    /** The first copies of one key. */
    public record Front(UUID lane, List<UUID> ids) {}

    /** Stands for a service as the subscriber of a topic. */
    public static UUID subscriber(int topicId, String service) {
        return Group.keyed(topicId, service).id();
    }

    public void insert(Deferred it, UUID lane) {
        transaction.hideUntilCommitted(it.id);
        sql().insert(
                        "parley.deferred_message",
                        "id, subscriber, lane, " + COLUMNS,
                        Columns.values(
                                it.envelope,
                                it.id,
                                subscriber(it.topicId, it.toService),
                                lane,
                                it.topicId,
                                it.item,
                                it.fromService,
                                it.toService,
                                it.contract));
    }

    public Optional<Deferred> find(UUID id) {
        return transaction.readIfCommitted(
                id,
                () -> sql().first(
                                "SELECT " + COLUMNS + " FROM parley.deferred_message WHERE id = ?",
                                row -> new Deferred(
                                        id,
                                        row.integer(),
                                        row.integer(),
                                        row.text(),
                                        row.text(),
                                        row.text(),
                                        Columns.envelope(row)),
                                id));
    }

    public void delete(UUID id) {
        sql().write("DELETE FROM parley.deferred_message WHERE id = ?", id);
    }

    /** Whether a key has any whose number is below one. */
    public boolean hasAny(UUID subscriber, UUID lane, long below) {
        return sql().first("""
                SELECT item FROM parley.deferred_message /*index=deferred_message_by_lane*/
                WHERE subscriber = ? AND lane = ? AND sequence_number < ? FETCH FIRST ROW ONLY""", Row::integer, subscriber, lane, below).isPresent();
    }

    /** The next subscriber that has any. */
    public Optional<UUID> subscriberAfter(UUID subscriber) {
        return sql().first("""
                SELECT subscriber FROM parley.deferred_message /*index=deferred_message_by_lane*/
                WHERE subscriber > ? ORDER BY subscriber FETCH FIRST ROW ONLY""", Row::uuid, subscriber);
    }

    /**
     * For the next lanes of a subscriber, the ids of the first copies whose number is below one, in order. Only a lane
     * that fills the page by itself is cut short.
     */
    public List<Front> frontsAfter(UUID subscriber, UUID lane, long below, int max) {
        List<Map.Entry<UUID, UUID>> rows =
                sql().query("""
                SELECT lane, id FROM parley.deferred_message /*index=deferred_message_by_lane*/
                WHERE subscriber = ? AND lane > ? AND sequence_number < ?
                ORDER BY subscriber, lane, sequence_number, item FETCH FIRST ? ROWS ONLY""", row -> Map.entry(row.uuid(), row.uuid()), subscriber, lane, below, max);
        Map<UUID, List<UUID>> byLane = new LinkedHashMap<>();
        rows.forEach(row ->
                byLane.computeIfAbsent(row.getKey(), any -> new ArrayList<>()).add(row.getValue()));
        return byLane.entrySet().stream()
                .limit(rows.size() < max ? max : Math.max(1, byLane.size() - 1))
                .map(it -> new Front(it.getKey(), it.getValue()))
                .toList();
    }

    public long count(UUID subscriber) {
        return sql().first("SELECT COUNT(*) FROM parley.deferred_message WHERE subscriber = ?", Row::number, subscriber)
                .orElse(0L);
    }

    public long count(int topicId) {
        return sql().first("SELECT COUNT(*) FROM parley.deferred_message WHERE topic_id = ?", Row::number, topicId)
                .orElse(0L);
    }

    private Sql sql() {
        return transaction.sql();
    }
}
