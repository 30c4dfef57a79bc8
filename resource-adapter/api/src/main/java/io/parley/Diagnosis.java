package io.parley;

/**
 * One finding of {@link BrokerAdmin#diagnose()}.
 *
 * @param subject the object, such as {@code queue Orders}
 * @param problem what is wrong, in a sentence
 * @param remedy the statement or step that mends it
 */
public record Diagnosis(Severity severity, Code code, String subject, String problem, String remedy) {
    /** How much a finding matters. */
    public enum Severity {
        /** Messages do not move, or would not, until someone acts. */
        STUCK,
        /** Nothing is held up yet. */
        WARNING
    }

    /** What kind of fault it is. Later releases may add kinds. */
    public enum Code {
        /** The broker is disabled, so nothing is delivered. */
        BROKER_DISABLED,
        /** The database has been copied, moved or restored, and waits for an operator to say which broker it is. */
        DATABASE_COPIED,
        /** An operator, a script or a poison message has turned a queue off. */
        QUEUE_OFF,
        /** No server has a service program for a queue, and nobody receives from it. */
        NO_READER,
        /** A queue's ACTIVATION is off, or allows no readers. */
        ACTIVATION_OFF,
        /** A message has used up its attempts, and holds up its dialog. */
        DIALOG_PARKED,
        /** A message has failed, and will be tried again. */
        MESSAGE_FAILING,
        /** A dialog's next message is delayed or postponed. */
        MESSAGE_DELAYED,
        /** Messages have been set aside. */
        DEAD_LETTERS,
        /** A long transaction holds a conversation group. */
        GROUP_HELD,
        /** A service does not accept the contract that dialogs to it need. */
        CONTRACT_NOT_ACCEPTED,
        /** There is no service of the name that a dialog gives. */
        UNKNOWN_SERVICE,
        /** No route leads to a service. */
        NO_ROUTE,
        /** Messages arrive from another broker, or reach it, and no route leads back. */
        NO_ROUTE_BACK,
        /** The broker's endpoint is missing, stopped or unable to listen. */
        ENDPOINT_DOWN,
        /** Another broker cannot be reached, or does not answer. */
        PEER_UNREACHABLE,
        /** A certificate, its private key or a remote service binding is missing or unusable. */
        CERTIFICATE_MISSING,
        /** A certificate has expired, or will within 30 days. */
        CERTIFICATE_EXPIRING,
        /** CONNECT or SEND has not been granted. */
        MISSING_GRANT,
        /** Messages wait in the transmission queue for another reason, which the finding gives. */
        TRANSMISSION_HELD,
        /** Dialogs that one side has ended are not ended by the other. */
        HALF_CLOSED_DIALOGS,
        /** An old transaction keeps PostgreSQL from removing dead rows. */
        OLD_SNAPSHOT,
        /** A server's readers can want more connections than its pool has. */
        POOL_TOO_SMALL,
        /** A queue has a program and messages ready, and none has been handled for a minute. */
        QUEUE_STALLED,
        /** A handler runs on after its transaction has timed out. */
        HANDLER_HUNG,
        /** The outbox's oldest row does not move. */
        OUTBOX_STALLED,
        /** Some of a server's background work fails or hangs. */
        BACKGROUND_FAILING,
        /** A server has been unable to apply an application's scripts, or to activate a bean. */
        NOT_STARTED
    }

    /** The problem and the remedy, on one line. */
    @Override
    public String toString() {
        return severity + " " + code + ": " + problem + " " + remedy;
    }
}
