package io.parley;

import java.time.Instant;
import java.util.UUID;

/** A message that needs attention: one that is failing in its queue, or a dead letter. */
public interface FailedMessage {
    /** What has become of the message. */
    enum State {
        /** Still in its queue, and will be tried again. */
        RETRYING,
        /** Still in its queue, which it turned off. */
        DISABLED_QUEUE,
        /** Still in its queue, holding up its dialog until it is retried or discarded. */
        PARKED,
        /** Set aside; its dialog has gone on or ended. */
        DEAD_LETTER
    }

    /** What {@link BrokerAdmin#retry} and {@link BrokerAdmin#discard} take. */
    UUID id();

    /** What has become of the message. */
    State state();

    /** The queue that it is or was in; for a message that never arrived, the sender's. */
    String queue();

    /** The conversation that it belongs to. */
    UUID conversationId();

    /** The side of the conversation that it is filed under. */
    UUID conversationHandle();

    /** Its number in the dialog. */
    long sequenceNumber();

    /** The service that sent it. */
    String fromService();

    /** The service that it was sent to. */
    String toService();

    /** The dialog's contract. */
    String contract();

    /** The message as it was sent. A body of over 64 KB is streamed from the database while the message is there. */
    Message message();

    /** How many attempts failed; 0 if no handler ever saw it. */
    int attempts();

    /**
     * What it has in common with failures of its kind: the class of the innermost exception, or the first words of why
     * the broker set it aside. It quotes no message.
     */
    String cause();

    /** The last error, or why it was set aside. */
    String reason();

    /** The last error's stack trace; empty if there was none. */
    String stackTrace();

    /** When it last failed, or was set aside. */
    Instant failedAt();
}
