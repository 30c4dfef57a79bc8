package io.parley;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A message from a queue, with the columns of RECEIVE. */
public interface ReceivedMessage {
    /** Where a message stands in its queue. */
    enum Status {
        /** Received, and kept by RETENTION. */
        RETAINED_RECEIVED(0),
        /** Waiting to be received, or just received. */
        READY(1),
        /** Waiting for its delivery time. */
        DELAYED(2),
        /** Sent, and kept by RETENTION. */
        RETAINED_SENT(3);

        private final int code;

        Status(int code) {
            this.code = code;
        }

        /** The number in RECEIVE's {@code status} column. */
        public int code() {
            return code;
        }
    }

    /** The message type's name; see {@link MessageTypes} for the broker's own. */
    String type();

    /** The content. One of over 64 KB is streamed from the database, so read it before the transaction ends. */
    Body body();

    /** The sender's headers. */
    Map<String, String> headers();

    /** The sender's key, if it gave one. */
    Optional<String> key();

    /** The code and description, if this is an Error message. */
    Optional<BrokerError> error();

    /** The receiving side of the dialog, to reply on or to end. */
    Dialog dialog();

    /** 1 at first delivery, and one more for each failed attempt that was recorded. A crash may leave none. */
    int attempt();

    /**
     * Whether a handler may have been called with this message before: in an attempt that failed, was postponed or was
     * cut short, also before an operator's retry. In a {@link Leased} handler, false means that this is the first call.
     * Other handlers commit nothing before they run, so a crash may leave no trace of them.
     */
    boolean mayHaveRun();

    /** When the message was put in the queue. */
    Instant enqueueTime();

    /** The time that it was sent for: the end of its delay, or the time of its schedule. Empty for any other message. */
    Optional<Instant> dueTime();

    /** Identifies the message, and stays the same across attempts. */
    UUID messageId();

    /** {@link Status#READY}, except for the delayed and retained messages that a peek shows. */
    Status status();

    /** The dialog's priority on this side, from 1 (low) to 10. */
    int priority();

    /** Rises with the order of arrival, with gaps. */
    long queuingOrder();

    /** The receiving side's group. */
    UUID conversationGroupId();

    /** The key of that group, if it has one. */
    Optional<String> groupKey();

    /** The receiving side's handle. */
    UUID conversationHandle();

    /** Counts from 0 in each direction of a dialog; negative for timers and for the broker's own errors. */
    long sequenceNumber();

    /** The receiving service. */
    String service();

    /** The receiving service's number in the catalog views. */
    int serviceId();

    /** The dialog's contract. */
    String contract();

    /** The contract's number in the catalog views; 0 if it has been dropped. */
    int contractId();

    /** The message type's number in the catalog views; 0 if it has been dropped. */
    int typeId();

    /** What the message type demands of its bodies. */
    Validation validation();
}
