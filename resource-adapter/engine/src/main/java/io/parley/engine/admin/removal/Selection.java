package io.parley.engine.admin.removal;

import io.parley.Body;
import io.parley.FoundMessage.Place;
import io.parley.MessageSelector;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.engine.store.MessageScan.Outline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which messages are meant. Most of it can be told from a message's outline, so that few bodies are read.
 *
 * @param text what the body must hold, if that is asked for
 */
record Selection(
        List<Place> places,
        BiPredicate<Place, Outline> byOutline,
        @Nullable String text) {
    private static final int BLOCK = 64 * 1024;

    static Selection of(Operation op, MessageSelector selector) {
        String value = selector.value();
        BiPredicate<Place, Outline> test = switch (selector.kind()) {
            case KEY -> (place, outline) -> value.equals(outline.messageKey());
            case GROUP_KEY -> withGroupKey(value, op.storage().messageScan().conversationsWithGroupKey(value));
            case ID ->
                (place, outline) -> Located.id(place, outline)
                        .filter(id -> id.toString().equalsIgnoreCase(value))
                        .isPresent();
            case HEADER ->
                (place, outline) -> value.equals(headers(outline.headers()).get(selector.header()));
            case TEXT -> (place, outline) -> true;
        };
        // In the order in which messages move, so that one which moves on meanwhile is met again.
        return new Selection(
                List.of(Place.values()), test, selector.kind() == MessageSelector.Kind.TEXT ? value : null);
    }

    static Selection ofQueue(int queueId) {
        return new Selection(List.of(Place.QUEUE), (place, outline) -> outline.queueId() == queueId, null);
    }

    /** The broker's own messages keep their dialogs going, and are meant only once they have been set aside. */
    boolean mayInclude(Place place, Outline outline) {
        return (place == Place.DEAD_LETTER || !Payload.isReserved(outline.type())) && byOutline.test(place, outline);
    }

    /** For a message as it is now, which may have been replaced since it was outlined. */
    boolean includes(Located message) {
        Outline was = message.outline();
        Payload now = message.payload();
        var outline = new Outline(
                was.key(),
                was.receiver(),
                was.sequence(),
                was.queueId(),
                was.groupKey(),
                now.type(),
                now.key(),
                now.headers());
        return mayInclude(message.place(), outline) && includesBody(message.dialogs(), now);
    }

    boolean includesBody(Dialogs dialogs, Payload message) {
        return text == null || holds(Bodies.open(dialogs, message.body()), text);
    }

    /** None if they cannot be read, as in a bad row of the outbox. */
    static Map<String, String> headers(@Nullable String json) {
        try {
            return Headers.decode(json);
        } catch (RuntimeException unreadable) {
            return Map.of();
        }
    }

    private static BiPredicate<Place, Outline> withGroupKey(String key, Set<UUID> conversations) {
        return (place, outline) -> key.equals(outline.groupKey())
                || (outline.receiver() != null && conversations.contains(Handles.conversationId(outline.receiver())));
    }

    /** Bytes are compared as the characters of Latin-1, a block at a time. */
    private static boolean holds(Body body, String text) {
        List<String> spellings = Stream.concat(
                        Stream.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE),
                        body.charset().stream())
                .filter(charset -> charset.canEncode() && charset.newEncoder().canEncode(text))
                .map(charset -> new String(text.getBytes(charset), StandardCharsets.ISO_8859_1))
                .toList();
        int overlap = spellings.stream().mapToInt(String::length).max().orElse(0);
        try (InputStream in = body.asStream()) {
            String window = "";
            for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
                window = window.substring(Math.max(0, window.length() - overlap))
                        + new String(block, StandardCharsets.ISO_8859_1);
                if (spellings.stream().anyMatch(window::contains)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
