package io.parley;

import java.util.Locale;
import java.util.UUID;

/**
 * Which messages {@link BrokerAdmin#find} and {@link BrokerAdmin#erase} are about. Text is compared exactly.
 *
 * @param header the header's name; empty for the other kinds
 */
public record MessageSelector(Kind kind, String header, String value) {
    /** What is compared with the value. */
    public enum Kind {
        KEY,
        GROUP_KEY,
        ID,
        HEADER,
        TEXT
    }

    /** Refuses what is null, and empty text, which would be found in every body. */
    public MessageSelector {
        if (kind == null || header == null || value == null) {
            throw new BrokerException("A selector's kind, header or value is null; give one.");
        }
        if (kind == Kind.TEXT && value.isBlank()) {
            throw new BrokerException("The text to look for is blank; give some.");
        }
    }

    /** The messages with this {@linkplain Message#withKey key}. */
    public static MessageSelector key(String key) {
        return new MessageSelector(Kind.KEY, "", key);
    }

    /** The messages, in both directions, of the dialogs that have a side in a group with this key. A side leaves its group when it ends. */
    public static MessageSelector groupKey(String key) {
        return new MessageSelector(Kind.GROUP_KEY, "", key);
    }

    /** The message with this {@link ReceivedMessage#messageId} or {@link FoundMessage#id}. */
    public static MessageSelector id(UUID id) {
        return new MessageSelector(Kind.ID, "", id.toString());
    }

    /** The messages that have a header with this value. */
    public static MessageSelector header(String name, String value) {
        return new MessageSelector(Kind.HEADER, name, value);
    }

    /** The messages whose body holds this text anywhere: as {@link Body#asText} reads it, as Latin-1 text, or as UTF-8 among binary data. */
    public static MessageSelector text(String text) {
        return new MessageSelector(Kind.TEXT, "", text);
    }

    /** Says what is compared, and leaves out the value, which may be what is to be erased. */
    @Override
    public String toString() {
        return "by " + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + (header.isEmpty() ? "" : " " + header);
    }
}
