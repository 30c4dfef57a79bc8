package io.parley.engine.admin.removal;

import io.parley.FoundMessage;
import io.parley.Message;
import io.parley.engine.admin.browse.SentMessages;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.store.browse.MessageScan.Outline;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message that has been read whole, with where it lies.
 *
 * @param corrected the body that took the place of an original's
 */
record LocatedMessage(
        Dialogs dialogs,
        Place place,
        Outline outline,
        String location,
        Optional<String> groupKey,
        String fromService,
        String toService,
        Payload payload,
        @Nullable StoredBody corrected)
        implements FoundMessage {
    @Override
    public Optional<UUID> id() {
        return id(place, outline);
    }

    static Optional<UUID> id(Place place, Outline outline) {
        if (place == Place.OUTBOX) {
            return Optional.empty();
        }
        return Optional.of(
                place == Place.DEAD_LETTER || place == Place.AUDIT || outline.receiver() == null
                        ? outline.key().id()
                        : Handles.messageId(outline.receiver(), outline.sequence()));
    }

    @Override
    public Optional<UUID> conversationId() {
        return Optional.ofNullable(outline.receiver()).map(Handles::conversationId);
    }

    @Override
    public Optional<Instant> dueTime() {
        return payload.dueTime();
    }

    @Override
    public Message message() {
        return SentMessages.of(dialogs, payload);
    }

    @Override
    public String toString() {
        return "FoundMessage[" + place + ", " + payload.type() + "]";
    }
}
