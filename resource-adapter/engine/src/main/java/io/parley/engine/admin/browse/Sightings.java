package io.parley.engine.admin.browse;

import io.parley.Body;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.BrowseTables;
import io.parley.engine.store.FailureTable;
import io.parley.engine.store.RetainedTable;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads one message from any shelf. */
record Sightings(Operation op) {
    Optional<Sighting> at(Spot spot) {
        var key = new BrowseTables.Key(spot.id(), spot.number());
        var tables = op.storage().browsing();
        return switch (spot.shelf()) {
            case QUEUE ->
                op.storage().queueContents().find(spot.id(), spot.number()).map(message -> queued(spot.id(), message));
            case TRANSMISSION -> tables.transmission(key).map(envelope -> unsent(spot.id(), envelope));
            case RETAINED -> tables.retained(key).map(this::retained);
            case DEAD_LETTER ->
                op.storage()
                        .deadLetters()
                        .find(spot.id())
                        .map(letter -> plain(spot, letter.address().handle(), letter.envelope(), letter.id(), ""));
        };
    }

    Sighting queued(UUID handle, StoredMessage message) {
        UUID failure = message.attempts().recorded()
                ? op.storage()
                        .failures()
                        .find(handle, message.place())
                        .map(FailureTable.Failing::id)
                        .orElse(null)
                : null;
        return new Sighting(
                new Spot(Shelf.QUEUE, handle, message.place()),
                handle,
                message.envelope(),
                Bodies.open(op.dialogs(), message.payload().body()),
                message.attempts(),
                failure,
                "");
    }

    Sighting unsent(UUID sender, Envelope envelope) {
        String status = op.storage().transmissionQueue().status(sender).orElse("");
        return plain(
                new Spot(Shelf.TRANSMISSION, sender, envelope.sequence()),
                Handles.peer(sender),
                envelope,
                null,
                status);
    }

    Sighting retained(RetainedTable.Retained copy) {
        UUID receiver = copy.sent() ? Handles.peer(copy.handle()) : copy.handle();
        return plain(new Spot(Shelf.RETAINED, copy.handle(), copy.arrival()), receiver, copy.envelope(), null, "");
    }

    private Sighting plain(Spot spot, UUID receiver, Envelope envelope, @Nullable UUID failure, String status) {
        Body body = Bodies.open(op.dialogs(), envelope.payload().body());
        return new Sighting(spot, receiver, envelope, body, StoredMessage.Attempts.NONE, failure, status);
    }
}
