package io.parley.engine.model;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the engine tells the operator. The codes are stable. No message holds a value of a body or a header. */
public enum Log {
    STARTED(1, Level.INFO, "Broker %s is running on %s, in schema %s"),
    SCHEMA_MIGRATED(2, Level.INFO, "Schema %s is now at version %s"),
    SCHEMA_MIGRATING(5, Level.INFO, "Migrating schema %s from version %s: step %s of %s, %s rows changed so far"),
    BACKGROUND_FAILED(3, Level.WARNING, "Background work (%s) is failing, and will be tried again"),
    BACKGROUND_RECOVERED(4, Level.INFO, "Background work (%s) is working again"),
    AFTER_COMMIT_FAILED(
            82, Level.WARNING, "A transaction has committed, and then a callback of the application threw %s"),
    POLL_ONLY(80, Level.INFO, "This server and the others notice each other's messages only by their poll: %s"),
    DEFINITIONS_DEPLOYED(50, Level.INFO, "The scripts of %s made %s change(s) to the definitions"),
    SCRIPT_WARNING(51, Level.WARNING, "%s"),
    SCRIPT_SKIPPED(52, Level.INFO, "%s"),
    SCRIPT_PRINTED(53, Level.INFO, "A script printed: %s"),
    DEFINITION_DEPLOYED(54, Level.INFO, "The scripts of %s made this change: %s"),
    CHANNEL_FAILED(55, Level.WARNING, "Channel dialog %s from '%s' to '%s' failed with error %s, and is replaced"),
    ATTEMPT_FAILED(
            10,
            Level.WARNING,
            "Attempt %s of a '%s' message on queue %s, dialog %s, failed: %s; failure %s has the details"),
    QUEUE_DISABLED(11, Level.ERROR, "Queue %s was turned off by message %s; retry or discard it, or resume the queue"),
    MESSAGE_PARKED(12, Level.ERROR, "Message %s on queue %s is parked, and holds up dialog %s; retry or discard it"),
    DEAD_LETTERS(13, Level.WARNING, "%s message(s) for service '%s', conversation %s, became dead letters: %s"),
    FAILURE_NOT_RECORDED(14, Level.WARNING, "A failed attempt on dialog %s could not be recorded, and does not count"),
    TIMER_UNHANDLED(15, Level.WARNING, "The timer of dialog %s fired, but %s has no @OnTimer handler"),
    HANDLER_OVERDUE(16, Level.WARNING, "The transaction of %s timed out; its group waits until the handler returns"),
    READERS_LEFT(17, Level.WARNING, "%s reader(s) of queue %s are still in their handlers; not waiting any longer"),
    LEASE_LOST(
            18,
            Level.WARNING,
            "The result for message %s of queue %s is dropped, unless an unconfirmed commit has stored it: its lease has"
                    + " passed to another reader, or the message has gone"),
    PAUSED_TO_COMPRESS(21, Level.WARNING, "The broker paused for %s ms, so that Derby could compress the tables %s"),
    COMPRESSION_HELD_UP(
            22,
            Level.WARNING,
            "Derby cannot compress the tables %s while transactions stay open, so they keep growing"),
    LISTENING(30, Level.INFO, "Endpoint %s is listening on %s"),
    PLAIN_TEXT(31, Level.WARNING, "The connection with %s is in plain text, and neither side is authenticated"),
    PEER_UNREACHABLE(32, Level.WARNING, "Messages wait, and will be sent later: %s"),
    PEER_REACHED(33, Level.INFO, "%s has been reached again"),
    AUDITED(34, Level.WARNING, "Audit %s, peer %s: %s"),
    DATABASE_COPIED(35, Level.ERROR, "%s"),
    KEY_NOT_REMOVED(37, Level.WARNING, "The private key of certificate %s is still in the key store: %s"),
    SENDING_TAKEN_OVER(36, Level.INFO, "This server now sends the transmission queue of broker %s"),
    ACTION_DONE(70, Level.INFO, "%s: %s"),
    NOTIFICATION_DROPPED(20, Level.WARNING, "Event notification %s on queue %s was dropped, as its dialog broke: %s");

    private static final Logger LOGGER = System.getLogger("io.parley");
    private static final Logger AUDIT = System.getLogger("io.parley.audit");

    private final int code;
    private final Level level;
    private final String format;

    Log(int code, Level level, String format) {
        this.code = code;
        this.level = level;
        this.format = format;
    }

    public void log(Object... values) {
        logCaused(null, values);
    }

    public void logCaused(@Nullable Throwable cause, Object... values) {
        Logger logger = this == ACTION_DONE ? AUDIT : LOGGER;
        if (logger.isLoggable(level)) {
            // Names and errors are users' text, and must not pass for lines of the log.
            String text = oneLine(String.format(Locale.ROOT, format, values));
            logger.log(level, String.format(Locale.ROOT, "PRLY%04d: %s", code, text), cause);
        }
    }

    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ");
    }
}
