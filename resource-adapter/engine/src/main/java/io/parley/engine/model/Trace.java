package io.parley.engine.model;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Service Broker's classes of trace event. Each goes to a JFR event and to a log category at DEBUG, when the work is
 * done and whether or not it commits. While neither is on, nothing is built. No event holds a body.
 */
public enum Trace {
    CONVERSATION,
    CONVERSATION_GROUP,
    MESSAGE_CLASSIFY,
    MESSAGE_UNDELIVERABLE,
    ACTIVATION,
    QUEUE_DISABLED,
    CONNECTION,
    TRANSMISSION,
    REMOTE_MESSAGE_ACK,
    FORWARDED_MESSAGE,
    CORRUPTED_MESSAGE,
    AUDIT_LOGIN,
    AUDIT_CONVERSATION;

    private static final boolean HAS_JFR = hasJfr();

    @SuppressWarnings("ImmutableEnumChecker") // a logger has no state of ours
    private final Logger logger = System.getLogger("io.parley.trace." + name().toLowerCase(Locale.ROOT));

    public boolean isOn() {
        return isRecorded() || logger.isLoggable(Level.DEBUG);
    }

    /** An event on one side of a dialog. */
    public void of(String subclass, StoredSide side, String detail) {
        if (isOn()) {
            emit(
                    subclass,
                    side.conversationId(),
                    side.terms().farService(),
                    "handle " + side.handle() + ", " + side.side() + ", "
                            + side.standing().state() + ", priority "
                            + side.terms().priority() + (detail.isEmpty() ? "" : ": " + detail));
        }
    }

    /** An event for each of a side's messages. */
    public void of(String subclass, StoredSide side, List<Envelope> envelopes) {
        if (isOn()) {
            envelopes.forEach(envelope -> of(
                    subclass,
                    side,
                    "message " + envelope.sequence() + ", " + envelope.payload().type()));
        }
    }

    /** The subject is a queue, a group, a far service or a peer's address. */
    public void emit(String subclass, @Nullable UUID conversation, Object subject, Object detail) {
        if (isRecorded()) {
            FlightEvents.record(
                    this,
                    subclass,
                    conversation == null ? "" : conversation.toString(),
                    subject.toString(),
                    detail.toString());
        }
        if (logger.isLoggable(Level.DEBUG)) {
            logger.log(
                    Level.DEBUG,
                    Log.oneLine(subclass + " [" + subject + "]"
                                    + (conversation == null ? "" : " conversation " + conversation) + " " + detail)
                            .strip());
        }
    }

    private boolean isRecorded() {
        return HAS_JFR && FlightEvents.isEnabled(this);
    }

    private static boolean hasJfr() {
        try {
            Class.forName("jdk.jfr.FlightRecorder", false, Trace.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
