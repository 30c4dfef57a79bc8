package io.parley.engine.model;

/** What one server counts from its start. Messages and dialogs count when their transaction commits. */
public enum Counter {
    SENDS("Calls of SEND"),
    RECEIVES("Calls of RECEIVE, and claims by readers, that took messages"),
    MESSAGES_ENQUEUED("Messages put in queues"),
    LOCAL_MESSAGES_ENQUEUED("Messages put in queues that came from this broker"),
    TRANSPORT_MESSAGES_ENQUEUED("Messages put in queues that came over the network"),
    MESSAGES_RECEIVED("Messages taken from queues"),
    TRANSMISSION_MESSAGES_ENQUEUED("Messages put in the transmission queue"),
    TRANSMISSION_MESSAGES_DEQUEUED("Messages that left the transmission queue: delivered, acknowledged or given up"),
    TRANSPORT_WRITES("Writes to other brokers' sockets"),
    TRANSPORT_READS("Reads from other brokers' sockets"),
    TRANSPORT_BYTES_SENT("Bytes written to other brokers' sockets"),
    TRANSPORT_BYTES_RECEIVED("Bytes read from other brokers' sockets"),
    TRANSPORT_FRAGMENTS_SENT("Messages, and fragments of long ones, sent to other brokers, with repeats"),
    TRANSPORT_FRAGMENTS_RECEIVED("Messages, and fragments of long ones, that came for this broker, with repeats"),
    FORWARDED_BYTES("Bytes of the packets that were forwarded"),
    DIALOGS_BEGUN("Dialogs begun"),
    DIALOGS_ENDED("Sides of dialogs ended"),
    TRANSACTION_ROLLBACKS("Transactions rolled back that had written through the broker"),
    ATTEMPTS_FAILED("Failed attempts at messages"),
    DEAD_LETTERS_FILED("Messages that became dead letters"),
    HANDLER_CALLS("Calls of handlers"),
    TASKS_STARTED("Readers started"),
    TASKS_ABORTED("Readers that stopped on an error"),
    TASK_LIMIT_REACHED("Times that another reader was wanted and not allowed");

    private final String description;

    Counter(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }
}
