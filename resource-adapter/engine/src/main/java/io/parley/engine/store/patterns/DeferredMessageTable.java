package io.parley.engine.store.patterns;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import io.parley.engine.store.StoreTransaction;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The copies that wait behind their subscriber's history. Whoever deletes must hold {@link TopicMessageTable#LOCK}. */
public record DeferredMessageTable(StoreTransaction transaction) {
    private static final String COLUMNS =
            "topic_id, item, from_service, to_service, contract_name, " + Columns.ENVELOPE;

    /** It has the place of the message that it is a copy of. */
    public record Deferred(
            UUID id, int topicId, int item, String fromService, String toService, String contract, Envelope envelope) {}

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

    public boolean hasAnyFor(UUID lane) {
        return sql().first(
                        "SELECT item FROM parley.deferred_message /*index=deferred_message_by_lane*/ WHERE lane = ? FETCH FIRST ROW ONLY",
                        Row::integer,
                        lane)
                .isPresent();
    }

    /** The next subscriber that has any. */
    public Optional<UUID> subscriberAfter(UUID subscriber) {
        return sql().first("""
                SELECT subscriber FROM parley.deferred_message /*index=deferred_message_by_place*/
                WHERE subscriber > ? ORDER BY subscriber FETCH FIRST ROW ONLY""", Row::uuid, subscriber);
    }

    /** The ids of a subscriber's first whose number is below one, in order. */
    public List<UUID> first(UUID subscriber, long below, int max) {
        return sql().query("""
                SELECT id FROM parley.deferred_message /*index=deferred_message_by_place*/
                WHERE subscriber = ? AND sequence_number < ?
                ORDER BY subscriber, sequence_number, item FETCH FIRST ? ROWS ONLY""", Row::uuid, subscriber, below, max);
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
