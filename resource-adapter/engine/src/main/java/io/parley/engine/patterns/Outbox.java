package io.parley.engine.patterns;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.Message;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.patterns.OutboxRow;
import io.parley.engine.store.patterns.OutboxTable;
import io.parley.internal.ExactText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Moves the outbox's rows to their channels, oldest first. A row goes in the transaction that sends its message. */
final class Outbox {
    /** Carries, in a dead letter, a {@code headers} column that could not be read. */
    private static final String UNREADABLE_HEADERS = "parley.unreadable-headers";

    /** So that it fits the column even if each character must be escaped. */
    private static final int MAX_UNREADABLE_HEADERS = 5000;

    private record Sendable(OutboxRow row, ChannelMessage parcel) {}

    private Outbox() {}

    /** Returns whether it moved any. */
    static boolean moveSome(Operation op) {
        List<OutboxRow> rows =
                op.locks().tryLock(OutboxTable.LOCK) ? op.storage().outbox().oldest() : List.of();
        if (rows.isEmpty()) {
            return false;
        }
        op.locks().enter();
        List<Sendable> sendable = new ArrayList<>();
        for (OutboxRow row : rows) {
            try {
                sendable.add(new Sendable(row, parcel(op, row)));
            } catch (RuntimeException e) {
                if (op.transaction().failure().isPresent()) {
                    throw e;
                }
                setAside(op, row, e.getMessage());
            }
        }
        // The rows of a key that an application holds stay, all of them, for a later round.
        LockedKeys lanes =
                LockedKeys.lock(op, sendable.stream().map(Sendable::parcel).toList(), false);
        List<ChannelMessage> parcels = new ArrayList<>();
        for (Sendable one : sendable) {
            if (lanes.canSend(one.parcel)) {
                op.storage().outbox().delete(one.row.id());
                parcels.add(one.parcel);
            } else {
                Bodies.release(op, one.parcel.payload());
            }
        }
        lanes.send(parcels);
        return !parcels.isEmpty() || sendable.size() < rows.size();
    }

    /** Makes a dead letter of every row. */
    static void abandon(Operation op, String why) {
        op.locks().lock(OutboxTable.LOCK);
        for (List<OutboxRow> rows = op.storage().outbox().oldest();
                !rows.isEmpty();
                rows = op.storage().outbox().oldest()) {
            rows.forEach(row -> setAside(op, row, why));
        }
    }

    private static ChannelMessage parcel(Operation op, OutboxRow row) {
        ChannelAddress address = ChannelAddress.of(row.fromService(), row.toService(), row.contract());
        address.requireAccepted(op);
        if (row.text() != null) {
            ExactText.ENCODED.require("Its body_text", row.text());
        }
        Body body = body(row);
        Message message = Message.of(
                        row.type(), row.contentType() == null ? body : body.withContentType(row.contentType()))
                .withHeaders(headers(row)
                        .orElseThrow(() -> new BrokerException(
                                "Its headers are not a JSON object; write them as {\"name\": \"value\"}.")));
        requireReadableDeadline(row, message);
        List<Message> messages = List.of(row.key() == null ? message : message.withKey(row.key()));
        Payload accepted = ChannelSend.accept(op, row.contract(), messages).get(0);
        // The row's own JSON, whose escapes may stand for characters that the database's encoding lacks.
        String headers = message.headers().isEmpty() ? accepted.headers() : row.headers();
        return ChannelMessage.of(
                op, address, new Payload(accepted.type(), accepted.body(), headers, accepted.key(), 0));
    }

    /** A deadline that cannot be read would let the message be handled late. */
    private static void requireReadableDeadline(OutboxRow row, Message message) {
        if (message.headers().containsKey(Message.EXPIRY_HEADER)
                && Headers.expiry(row.headers()) == StoredMessage.NEVER) {
            throw new BrokerException("Its header " + Message.EXPIRY_HEADER
                    + " is not a time with an offset; write it as 2030-01-31T08:00:00Z.");
        }
    }

    private static Body body(OutboxRow row) {
        if (row.text() != null) {
            return Body.bytes(row.text().getBytes(StandardCharsets.UTF_8)).withCharset(StandardCharsets.UTF_8);
        }
        return row.bytes() == null ? Body.empty() : Body.bytes(row.bytes());
    }

    private static Optional<Map<String, String>> headers(OutboxRow row) {
        try {
            return Optional.of(Headers.decode(row.headers()));
        } catch (RuntimeException e) {
            // Parsers differ in what they throw, for one at too deep a nesting.
            return Optional.empty();
        }
    }

    private static void setAside(Operation op, OutboxRow row, @Nullable String why) {
        var leftOut = new StringBuilder();
        Payload payload = salvage(op, row, leftOut);
        new ChannelAddress(row.fromService(), row.toService(), row.contract(), 0)
                .setAside(
                        op,
                        payload,
                        "A row of the outbox could not be sent.",
                        "Row " + row.id() + ": " + why + leftOut.toString());
        op.storage().outbox().delete(row.id());
    }

    /** As much of a row as a message can hold. What it cannot is noted, for the letter's reason. */
    private static Payload salvage(Operation op, OutboxRow row, StringBuilder leftOut) {
        Body plain = body(row);
        Message probe = Message.of("any", plain);
        Body body = ifAccepted("content type", row.contentType(), plain::withContentType, leftOut)
                .orElse(plain);
        String key = ifAccepted("key", row.key(), probe::withKey, leftOut).isPresent() ? row.key() : null;
        String headers = row.headers();
        if (headers != null && !areAccepted(row, probe)) {
            String start = headers.substring(0, Math.min(headers.length(), MAX_UNREADABLE_HEADERS));
            headers = Headers.encode(Map.of(UNREADABLE_HEADERS, ExactText.STORED.mended(start)));
        }
        return new Payload(row.type(), Bodies.store(op, body), headers, key, 0);
    }

    private static boolean areAccepted(OutboxRow row, Message probe) {
        try {
            return headers(row).map(probe::withHeaders).isPresent();
        } catch (BrokerException refused) {
            return false;
        }
    }

    private static <T> Optional<T> ifAccepted(
            String column, @Nullable String value, Function<String, T> use, StringBuilder leftOut) {
        try {
            return Optional.ofNullable(value).map(use);
        } catch (BrokerException refused) {
            leftOut.append(" The letter lacks its ")
                    .append(column)
                    .append(", which was: ")
                    .append(value);
            return Optional.empty();
        }
    }
}
