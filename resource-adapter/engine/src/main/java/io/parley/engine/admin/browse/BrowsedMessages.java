package io.parley.engine.admin.browse;

import io.parley.Body;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.messages.RetainedTable;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads one message from any area. */
record BrowsedMessages(Operation op) {
    Optional<BrowsedMessage> at(MessageLocation location) {
        var key = new BrowseTables.Key(location.id(), location.number());
        var tables = op.storage().browsing();
        return switch (location.area()) {
            case QUEUE ->
                op.storage()
                        .queueContents()
                        .find(location.id(), location.number())
                        .map(message -> queued(location.id(), message));
            case TRANSMISSION -> tables.transmission(key).map(envelope -> unsent(location.id(), envelope));
            case RETAINED -> tables.retained(key).map(this::retained);
            case DEAD_LETTER ->
                op.storage()
                        .deadLetters()
                        .find(location.id())
                        .map(letter -> plain(location, letter.address().handle(), letter.envelope(), letter.id(), ""));
        };
    }

    private BrowsedMessage queued(UUID handle, StoredMessage message) {
        FailureTable.Failing record = message.attempts().recorded()
                ? op.storage().failures().find(handle, message.place()).orElse(null)
                : null;
        boolean leased = record != null && record.unfinished() == FailureTable.Call.LEASED;
        return new BrowsedMessage(
                new MessageLocation(MessageArea.QUEUE, handle, message.place()),
                handle,
                message.envelope(),
                Bodies.open(op.dialogs(), message.payload().body()),
                message.attempts(),
                record == null || leased ? null : record.id(),
                leased,
                "",
                message.arrival());
    }

    private BrowsedMessage unsent(UUID sender, Envelope envelope) {
        String status = op.storage().transmissionQueue().status(sender).orElse("");
        return plain(
                new MessageLocation(MessageArea.TRANSMISSION, sender, envelope.sequence()),
                Handles.peer(sender),
                envelope,
                null,
                status);
    }

    private BrowsedMessage retained(RetainedTable.Retained copy) {
        UUID receiver = copy.sent() ? Handles.peer(copy.handle()) : copy.handle();
        return plain(
                new MessageLocation(MessageArea.RETAINED, copy.handle(), copy.arrival()),
                receiver,
                copy.envelope(),
                null,
                "");
    }

    private BrowsedMessage plain(
            MessageLocation location, UUID receiver, Envelope envelope, @Nullable UUID failure, String status) {
        Body body = Bodies.open(op.dialogs(), envelope.payload().body());
        long arrival = location.area() == MessageArea.RETAINED ? location.number() : 0;
        return new BrowsedMessage(
                location, receiver, envelope, body, StoredMessage.Attempts.NONE, failure, false, status, arrival);
    }
}
