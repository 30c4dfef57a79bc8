package io.parley.engine.store.browse;

import io.parley.FoundMessage.Place;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredBody;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks over all messages of one place in the order of their primary key. */
public record MessageScan(Statements sql, boolean readsContent) {
    private static final int PAGE = 500;
    private static final String BY_ID = " WHERE id > ? ORDER BY id";

    /** A row's primary key. A table whose key has only one of the two parts has {@link Handles#FIRST} or 0 for the other. */
    public record Key(UUID id, long number) {
        public static final Key START = new Key(Handles.FIRST, Long.MIN_VALUE);
    }

    /**
     * What selectors look at.
     *
     * @param receiver the handle of the side that it is for; null if it has no dialog yet
     * @param queueId 0 unless it is in a queue
     * @param groupKeys none unless it is a dead letter or an original, which outlives its sides
     */
    public record Outline(
            Key key,
            @Nullable UUID receiver,
            long sequence,
            int queueId,
            List<String> groupKeys,
            String type,
            @Nullable String messageKey,
            @Nullable String headers,
            @Nullable Content content) {}

    /**
     * What a search also looks at.
     *
     * @param name empty unless it is a named message
     */
    public record Content(String name, long enqueuedAt, StoredBody body) {}

    /** A scan whose outlines have their content, except in the outbox. */
    public MessageScan withContent() {
        return new MessageScan(sql, true);
    }

    /**
     * The next page; empty at the end.
     *
     * @param committed whether to wait, where a database must, so as to miss no row whose deletion will be rolled back
     */
    public List<Outline> after(Place place, Key last, boolean committed) {
        return switch (place) {
            case OUTBOX ->
                page(
                        "id, message_type, message_key, headers FROM parley.outbox WHERE id > ? ORDER BY id",
                        row -> new MessageScan(sql, false)
                                .outline(row, new Key(Handles.FIRST, row.number()), null, 0, 0),
                        committed,
                        last.number);
            case SCHEDULED -> byId("scheduled_message", last, committed);
            case TOPIC_HISTORY -> byId("topic_message", last, committed);
            case DEFERRED -> byId("deferred_message", last, committed);
            case TRANSMISSION_QUEUE ->
                bySide(
                        "transmission",
                        "sequence_number",
                        "",
                        last,
                        committed,
                        (row, key) -> outline(row, key, Handles.peer(key.id), key.number, 0));
            case QUEUE ->
                bySide(
                        "message /*key=message_pk*/",
                        "place",
                        "sequence_number, queue_id, ",
                        last,
                        committed,
                        (row, key) -> outline(row, key, key.id, row.number(), row.integer()));
            case RETAINED ->
                bySide(
                        "retained",
                        "arrival",
                        "was_sent, sequence_number, ",
                        last,
                        committed,
                        (row, key) -> outline(row, key, row.flag() ? Handles.peer(key.id) : key.id, row.number(), 0));
            case DEAD_LETTER -> page(outlived("dead_letter") + BY_ID, this::outlived, committed, last.id);
            case AUDIT -> page(outlived("original_message") + BY_ID, this::outlived, committed, last.id);
        };
    }

    /** The original that an entry of the audit has kept. */
    public Optional<Outline> original(UUID entry) {
        return sql.first("SELECT " + outlived("original_message") + " WHERE id = ?", this::outlived, entry);
    }

    /** From a table whose messages outlive their sides. */
    private String outlived(String table) {
        return "id, handle, sequence_number, group_key, far_group_key, " + columns(table) + " FROM parley." + table;
    }

    private Outline outlived(Row row) {
        return outline(row, new Key(row.uuid(), 0), row.uuid(), row.number(), 0, row.textOrNull(), row.textOrNull());
    }

    private List<Outline> byId(String table, Key last, boolean committed) {
        return page(
                "id, " + columns(table) + " FROM parley." + table + BY_ID,
                row -> outline(row, new Key(row.uuid(), 0), null, 0, 0),
                committed,
                last.id);
    }

    // Two ranges, since a condition on the pair would have a long dialog read from its start for each page.
    private List<Outline> bySide(
            String table,
            String number,
            String more,
            Key last,
            boolean committed,
            BiFunction<Row, Key, Outline> reader) {
        String select = "handle, " + number + ", " + more + columns(table) + " FROM parley." + table;
        String order = " ORDER BY handle, " + number;
        Function<Row, Outline> keyed = row -> reader.apply(row, new Key(row.uuid(), row.number()));
        List<Outline> sameSide = page(
                select + " WHERE handle = ? AND " + number + " > ?" + order, keyed, committed, last.id, last.number);
        return sameSide.isEmpty() ? page(select + " WHERE handle > ?" + order, keyed, committed, last.id) : sameSide;
    }

    private List<Outline> page(String rest, Function<Row, Outline> reader, boolean committed, Object... values) {
        String query = "SELECT " + rest + " FETCH FIRST " + PAGE + " ROWS ONLY";
        return committed ? sql.queryCommitted(query, reader, values) : sql.query(query, reader, values);
    }

    private String columns(String table) {
        String name = table.equals("scheduled_message") ? "name" : "''";
        return "type_name, message_key, headers"
                + (readsContent
                        ? ", " + name + ", enqueued_at, content_type, body_charset, body_length, body_id, body"
                        : "");
    }

    private static Content content(Row rest) {
        return new Content(
                rest.text(),
                rest.number(),
                new StoredBody(
                        rest.textOrNull(), rest.textOrNull(), rest.number(), rest.uuidOrNull(), rest.bytesOrNull()));
    }

    private Outline outline(
            Row rest, Key key, @Nullable UUID receiver, long sequence, int queueId, @Nullable String... groupKeys) {
        List<String> keys = Stream.of(groupKeys).filter(Objects::nonNull).toList();
        return new Outline(
                key,
                receiver,
                sequence,
                queueId,
                keys,
                rest.text(),
                rest.textOrNull(),
                rest.textOrNull(),
                readsContent ? content(rest) : null);
    }
}
