package io.parley.engine.store.patterns;

import io.parley.engine.model.CatchUp;
import io.parley.engine.model.Envelope;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The messages that topics keep. Publishers only insert; whoever deletes must hold the {@link #LOCK}. */
public record TopicMessageTable(StoreTransaction transaction) {
    /** Also guards the catch-ups and the deferred messages. */
    public static final String LOCK = "topic history";

    private static final String AFTER = """
             FROM parley.topic_message /*index=topic_message_by_place*/
            WHERE topic_id = ? AND sequence_number >= ? AND (sequence_number > ? OR item > ?) AND sequence_number < ?
                AND enqueued_at >= ?""";

    /** Its envelope has the time at which it was published, and the number of its place. */
    public record Kept(UUID id, int topicId, int item, Envelope envelope) {}

    public void insert(Kept message) {
        transaction.hideUntilCommitted(message.id);
        sql().insert(
                        "parley.topic_message",
                        "id, topic_id, item, " + Columns.ENVELOPE,
                        Columns.values(message.envelope, message.id, message.topicId, message.item));
    }

    public Optional<Kept> find(UUID id) {
        return transaction.readIfCommitted(
                id,
                () -> sql().first(
                                "SELECT topic_id, item, " + Columns.ENVELOPE
                                        + " FROM parley.topic_message WHERE id = ?",
                                row -> new Kept(id, row.integer(), row.integer(), Columns.envelope(row)),
                                id));
    }

    public void delete(UUID id) {
        sql().write("DELETE FROM parley.topic_message WHERE id = ?", id);
    }

    /** The ids of the next messages that a catch-up has yet to look at, in order. */
    public List<UUID> next(CatchUp progress, int max) {
        return sql().query(
                        "SELECT id" + AFTER + " ORDER BY topic_id, sequence_number, item FETCH FIRST ? ROWS ONLY",
                        Row::uuid,
                        Columns.joined(values(progress), max));
    }

    /** How many it has yet to look at. */
    public long count(CatchUp progress) {
        return sql().first("SELECT COUNT(*)" + AFTER, Row::number, values(progress))
                .orElse(0L);
    }

    public List<UUID> first(int topicId, int max) {
        return next(CatchUp.ofEverything(topicId), max);
    }

    public long count(int topicId) {
        return sql().first("SELECT COUNT(*) FROM parley.topic_message WHERE topic_id = ?", Row::number, topicId)
                .orElse(0L);
    }

    private static Object[] values(CatchUp it) {
        return new Object[] {it.topicId(), it.number(), it.number(), it.item(), it.end(), it.since()};
    }

    private Sql sql() {
        return transaction.sql();
    }
}
