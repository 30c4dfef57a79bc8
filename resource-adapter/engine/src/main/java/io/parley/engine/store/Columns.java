package io.parley.engine.store;

import io.parley.DialogState;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Group;
import io.parley.engine.model.Payload;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.MessageRows;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The column lists that several tables and the databases share, each with the way to read and to write it. */
public final class Columns {
    private static final String PAYLOAD =
            "not_before, type_name, message_key, headers, content_type, body_charset, body_length, body_id, body";

    public static final String PAYLOAD_ASSIGNMENTS = PAYLOAD.replace(",", " = ?,") + " = ?";
    public static final String ENVELOPE = "sequence_number, enqueued_at, " + PAYLOAD;
    public static final String ENVELOPE_MARKS = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?";
    public static final String MESSAGE = "place, arrival, due, attempts, held_until, has_failure, " + ENVELOPE;
    public static final String STANDING =
            "group_id, group_key, queue_id, state, far_broker, far_is_local, transmitting";
    public static final String COUNTERS = "send_sequence, receive_sequence, out_of_band";
    public static final String SIDE =
            "handle, service_id, contract_name, far_service, priority, expires_at, encrypted, " + STANDING;

    /** How many columns {@link #side} reads. */
    public static final int SIDE_COLUMNS = (SIDE + ", " + COUNTERS).split(",", -1).length + 1;

    public static final String FAILURE = "attempts, failed_at, cause, reason, stack_trace";

    private Columns() {}

    /** The list with a table's alias, or a composite value, before each name. */
    public static String of(String owner, String columns) {
        return owner + "." + columns.replace(", ", ", " + owner + ".");
    }

    public static Envelope envelope(Row row) {
        return envelope(row.number(), row);
    }

    /** Reads the columns that follow the sequence number. */
    private static Envelope envelope(long sequence, Row row) {
        long enqueuedAt = row.number();
        long notBefore = row.number();
        String type = row.text();
        String key = row.textOrNull();
        String headers = row.textOrNull();
        StoredBody body = body(row);
        return new Envelope(sequence, enqueuedAt, new Payload(type, body, headers, key, notBefore));
    }

    public static StoredBody body(Row row) {
        return new StoredBody(row.textOrNull(), row.textOrNull(), row.number(), row.uuidOrNull(), row.bytesOrNull());
    }

    /** The given values, followed by those of {@link #ENVELOPE}. */
    public static @Nullable Object[] values(Envelope envelope, @Nullable Object... first) {
        return values(envelope.payload(), joined(first, envelope.sequence(), envelope.enqueuedAt()));
    }

    /** The given values, followed by those of {@link #PAYLOAD_ASSIGNMENTS}. */
    public static @Nullable Object[] values(Payload payload, @Nullable Object... first) {
        StoredBody body = payload.body();
        return joined(
                first,
                payload.notBefore(),
                payload.type(),
                payload.key(),
                payload.headers(),
                body.contentType(),
                body.charset(),
                body.length(),
                body.chunksId(),
                body.inline());
    }

    public static StoredMessage message(Row row) {
        return new StoredMessage(
                row.number(),
                row.number(),
                row.number(),
                new StoredMessage.Attempts(row.integer(), row.number(), row.flag()),
                envelope(row));
    }

    /** Reads {@link #SIDE}, {@link #COUNTERS} and the signal's kind. */
    public static StoredSide side(Row row) {
        var terms = new StoredSide.Terms(
                row.uuid(), row.integer(), row.text(), row.text(), row.integer(), row.number(), row.flag());
        UUID groupId = row.uuidOrNull();
        String groupKey = row.textOrNull();
        var standing = new StoredSide.Standing(
                groupId == null ? null : new Group(groupId, terms.serviceId(), groupKey),
                row.integer(),
                row.constant(DialogState.class),
                row.uuidOrNull(),
                row.flag(),
                row.flag());
        var counters = new StoredSide.Counters(row.number(), row.number(), row.number());
        String signal = row.textOrNull();
        return new StoredSide(terms, standing, counters, signal == null ? null : Signal.valueOf(signal));
    }

    /** The values of {@link #STANDING}. */
    public static @Nullable Object[] values(StoredSide.Standing standing) {
        Group group = standing.group();
        return new @Nullable Object[] {
            group == null ? null : group.id(),
            group == null ? null : group.key(),
            standing.queueId(),
            standing.state(),
            standing.farBroker(),
            standing.farIsLocal(),
            standing.transmitting()
        };
    }

    /** Reads a message's handle, place, due time and arrival. */
    public static IndexPage.Entry entry(Row row) {
        return new IndexPage.Entry(row.uuid(), row.number(), row.number(), row.number(), null);
    }

    /** Reads what a take returns. Each column costs time, so it leaves out those that the take's terms imply. */
    public static MessageRows.Taken taken(Row row, MessageRows.Wanted wanted) {
        return new MessageRows.Taken(wanted, untried(row, wanted.place()), next(row, wanted.side()));
    }

    /** A message that comes in order, and has had no attempt. */
    public static StoredMessage untried(Row row, long place) {
        return new StoredMessage(place, row.number(), 0, StoredMessage.Attempts.NONE, envelope(place, row));
    }

    /** What follows a message that has been taken, if anything does. */
    public static IndexPage.@Nullable Entry next(Row row, StoredSide side) {
        var next = new IndexPage.Entry(side.handle(), row.number(), row.number(), row.number(), null);
        return next.arrival() == 0 ? null : next;
    }

    /** The given values, then what a send in one statement compares, and then the message. */
    public static @Nullable Object[] ofSend(
            StoredSide from, StoredSide to, long catalogVersion, long now, Payload payload, Object... first) {
        StoredBody body = payload.body();
        return joined(
                first,
                from.handle(),
                from.groupId(),
                from.standing().state(),
                from.standing().transmitting(),
                to.groupId(),
                to.queueId(),
                to.terms().priority(),
                catalogVersion,
                now,
                payload.type(),
                payload.key(),
                payload.headers(),
                body.contentType(),
                body.charset(),
                body.length(),
                body.inline());
    }

    /** What a take in one statement compares. */
    public static @Nullable Object[] ofTake(MessageRows.Wanted wanted, Claim.Request request) {
        StoredSide side = wanted.side();
        return new @Nullable Object[] {
            side.handle(),
            side.groupId(),
            side.standing().state(),
            side.counters().outOfBand(),
            wanted.place(),
            wanted.withSide(),
            request.queueId(),
            request.catalogVersion(),
            request.now()
        };
    }

    public static MessageRows.Level level(Row row) {
        return new MessageRows.Level(row.integer(), row.integer(), row.number());
    }

    public static Group group(Row row) {
        return new Group(row.uuid(), row.integer(), row.textOrNull());
    }

    public static Failure failure(Row row) {
        return new Failure(row.integer(), row.number(), row.text(), row.text(), row.text());
    }

    /** Numbers or UUIDs as the text of a PostgreSQL array. */
    public static String array(Collection<?> values) {
        return values.stream().map(String::valueOf).collect(Collectors.joining(",", "{", "}"));
    }

    public static @Nullable Object[] joined(@Nullable Object[] first, @Nullable Object... second) {
        @Nullable Object[] all = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, all, first.length, second.length);
        return all;
    }
}
