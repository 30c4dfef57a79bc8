package io.parley;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One piece of business, as {@link BrokerAdmin#search} finds it.
 *
 * @param sides of the dialogs that match, and of those that share a conversation group with them
 * @param timeline oldest first
 * @param examined how many messages were read
 * @param complete whether the search came to the end of all that the broker holds
 * @param cut whether more matched than one story holds
 * @param guessed whether nothing else matched, so that a text of four to seven digits was taken for the start of an id
 */
public record Story(
        List<DialogSide> sides,
        List<Event> timeline,
        List<Wait> waits,
        long examined,
        boolean complete,
        boolean cut,
        boolean guessed) {

    /** What an event is, or what has become of its message. Later releases may add kinds. */
    public enum Kind {
        /** A dialog began. */
        BEGUN,
        /** Messages that are no longer stored. */
        GONE,
        /** Stored messages that are too many to list. */
        NOT_LISTED,
        RETAINED,
        WAITING,
        DELAYED,
        RETRYING,
        PARKED,
        /** A message that has failed, and turned its queue off. */
        POISON,
        DEAD_LETTER,
        NOT_TRANSMITTED,
        /** A timer will fire. */
        TIMER,
        /** A dialog's lifetime ends. */
        EXPIRY,
        OUTBOX,
        SCHEDULED,
        TOPIC_HISTORY,
        DEFERRED,
        /** What a message was before its body was corrected. */
        AUDIT
    }

    /**
     * A line of the timeline.
     *
     * @param time null where the broker does not keep it
     * @param conversationId null for a message that has no dialog yet
     * @param subject a message's type, or a few words for what is no single message
     * @param detail where a message lies, or why it does not move; may be empty
     * @param body the start of a message's body, in one line
     * @param matches whether this is a message that the text was found in
     * @param page where the console shows the message, below its own address
     */
    public record Event(
            @Nullable Instant time,
            Kind kind,
            @Nullable UUID conversationId,
            String fromService,
            String toService,
            String subject,
            String detail,
            String body,
            boolean matches,
            @Nullable String page) {}

    /** One service waits for another, for a reason that is given as a sentence. */
    public record Wait(UUID conversationId, String service, String forService, String reason) {}
}
