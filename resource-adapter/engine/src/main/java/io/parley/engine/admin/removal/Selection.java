package io.parley.engine.admin.removal;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.FoundMessage.Place;
import io.parley.MessageSelector;
import io.parley.engine.admin.browse.BodyText;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.store.browse.MessageScan.Outline;
import io.parley.internal.ByteOrderMark;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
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
    private static final int LONGEST_MARK = 4;
    private static final int BLOCK = 1024;

    /** @param toRemove whether it must also mean what an open transaction may yet bring back */
    static Selection of(Operation op, MessageSelector selector, boolean toRemove) {
        String value = selector.value();
        BiPredicate<Place, Outline> test = switch (selector.kind()) {
            case KEY -> (place, outline) -> value.equals(outline.messageKey());
            case GROUP_KEY -> withGroupKey(value, op.storage().groupKeys().conversationsWith(value, toRemove));
            case ID -> (place, outline) -> hasId(place, outline, value);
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
    boolean includes(LocatedMessage message) {
        Outline was = message.outline();
        Payload now = message.payload();
        var outline = new Outline(
                was.key(),
                was.receiver(),
                was.sequence(),
                was.queueId(),
                was.groupKeys(),
                now.type(),
                now.key(),
                now.headers(),
                null);
        StoredBody corrected = message.corrected();
        return mayInclude(message.place(), outline)
                && (includesBody(message.dialogs(), now.body())
                        || (corrected != null && includesBody(message.dialogs(), corrected)));
    }

    boolean includesBody(Dialogs dialogs, StoredBody body) {
        return text == null || holds(Bodies.open(dialogs, body), text);
    }

    /** None if they cannot be read, as in a bad row of the outbox. */
    static Map<String, String> headers(@Nullable String json) {
        try {
            return Headers.decode(json);
        } catch (RuntimeException unreadable) {
            return Map.of();
        }
    }

    /** An original goes by its entry's id, and also by that of the message which it was. */
    private static boolean hasId(Place place, Outline outline, String id) {
        return LocatedMessage.id(place, outline)
                        .filter(own -> own.toString().equalsIgnoreCase(id))
                        .isPresent()
                || (place == Place.AUDIT && hasId(Place.QUEUE, outline, id));
    }

    private static BiPredicate<Place, Outline> withGroupKey(String key, Set<UUID> conversations) {
        return (place, outline) -> outline.groupKeys().contains(key)
                || (outline.receiver() != null && conversations.contains(Handles.conversationId(outline.receiver())));
    }

    /** A body without a charset may be text in another encoding than UTF-8, or binary with UTF-8 inside. */
    private static boolean holds(Body body, String text) {
        try (var bytes = new PushbackInputStream(body.asStream(), LONGEST_MARK)) {
            byte[] head = bytes.readNBytes(LONGEST_MARK);
            bytes.unread(head);
            Charset charset = body.charset()
                    .map(label ->
                            ByteOrderMark.of(head).map(ByteOrderMark::charset).orElse(label))
                    .orElse(StandardCharsets.UTF_8);
            return holds(new InputStreamReader(bytes, charset), text)
                    || (body.charset().isEmpty()
                            && (holdsAsText(body, text) || holdsAsUtf16(body, text) || holdsAsLatin1(body, text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Only where the console shows it so. Text in ASCII has been looked for already. */
    private static boolean holdsAsLatin1(Body body, String text) {
        return !StandardCharsets.US_ASCII.newEncoder().canEncode(text)
                && BodyText.of(body, (int) Math.min(body.length(), Bodies.MAX_INLINE))
                        .filter(BodyText::latin1)
                        .isPresent()
                && holdsAsText(body.withCharset(BodyText.LATIN_1), text);
    }

    private static boolean holdsAsText(Body body, String text) {
        try (Reader in = body.asReader()) {
            return holds(in, text);
        } catch (IOException notText) {
            return false;
        } catch (BrokerException e) {
            if (e.getCause() instanceof IOException) {
                return false;
            }
            throw e;
        }
    }

    /** A body that cannot even be opened as text may be UTF-16 without a mark. */
    private static boolean holdsAsUtf16(Body body, String text) throws IOException {
        try {
            body.asReader().close();
            return false;
        } catch (BrokerException notOpened) {
            return holdsAsText(body.withCharset(StandardCharsets.UTF_16LE), text)
                    || holdsAsText(body.withCharset(StandardCharsets.UTF_16BE), text);
        }
    }

    private static boolean holds(Reader in, String text) throws IOException {
        char[] block = new char[Math.max(BLOCK, text.length())];
        String window = "";
        for (int count = in.read(block); count >= 0; count = in.read(block)) {
            window = window.substring(Math.max(0, window.length() - text.length())) + new String(block, 0, count);
            if (window.contains(text)) {
                return true;
            }
        }
        return false;
    }
}
