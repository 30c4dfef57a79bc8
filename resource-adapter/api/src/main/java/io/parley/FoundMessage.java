package io.parley;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** A message that {@link BrokerAdmin#find} has found, and where it lies. */
public interface FoundMessage {
    /** Where the broker keeps messages. */
    enum Place {
        /** A row of the outbox. */
        OUTBOX,
        /** A named message that waits for its time. */
        SCHEDULED,
        /** What a topic keeps by its RETENTION. */
        TOPIC_HISTORY,
        /** A subscriber's copy, which waits until that has caught up. */
        DEFERRED,
        TRANSMISSION_QUEUE,
        QUEUE,
        /** A copy that a queue keeps by its RETENTION. */
        RETAINED,
        DEAD_LETTER,
        /** What a message was before its body was corrected. */
        AUDIT
    }

    /** Where it lies. */
    Place place();

    /** The name of its queue or topic, its own name if it is scheduled, or the id of its row in the outbox. */
    String location();

    /** What {@link MessageSelector#id} takes. A message gets another when it enters a dialog, and has none in the outbox. */
    Optional<UUID> id();

    /** The conversation that it belongs to, if it has one yet. */
    Optional<UUID> conversationId();

    /** The key of the group of the side that it lies with or, failing that, of the other side. */
    Optional<String> groupKey();

    /** The service that sent it. */
    String fromService();

    /** The service that it is for; empty in a topic's history. */
    String toService();

    /** See {@link ReceivedMessage#dueTime}. */
    Optional<Instant> dueTime();

    /** The message as it was sent. A body of over 64 KB is streamed from the database while the message is there. */
    Message message();
}
