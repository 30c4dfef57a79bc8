package io.parley.engine.model;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What has passed between a side and its peer in another broker. It outlives the side, as its tombstone.
 *
 * @param reviewAt when to see whether it is still needed
 */
public record RemoteDialog(Terms terms, Seal seal, Far far, Intake intake, long reviewAt) {
    /** How long a packet may be under way, and so how long a tombstone stays after the last could have been sent. */
    public static final long GRACE_MILLIS = Duration.ofMinutes(30).toMillis();

    /** What is fixed from the start. */
    public record Terms(
            UUID handle, String service, String farService, String contract, long createdAt, long expiresAt) {}

    /**
     * The dialog's security.
     *
     * @param wrappedKeys those of a sealed dialog, on the target's side
     * @param farUser as whom the initiator acts; null for {@code public}
     */
    public record Seal(
            boolean sealed,
            @Nullable String wrappedKeys,
            @Nullable String farUser) {
        public static final Seal NONE = new Seal(false, null, null);
        public static final Seal INITIATED = new Seal(true, null, null);
    }

    /**
     * What the peer has said.
     *
     * @param broker the only one that may get the dialog's messages; null if the first left without naming one, and
     *     none has answered
     * @param opened it is known to have stored the dialog
     * @param confirmedAt when it said that it will send nothing again; 0 if it has not
     */
    public record Far(@Nullable UUID broker, boolean opened, Delivered delivered, boolean ended, long confirmedAt) {
        /** It has stored all messages with lower numbers. */
        public long acknowledged() {
            return delivered.count;
        }
    }

    /** How many messages the peer has acknowledged, and the {@linkplain MessageStamps stamp} of the last. */
    public record Delivered(long count, long stamp) {}

    /**
     * What has been taken from the peer.
     *
     * @param stamp that of the last piece
     * @param partialBody the chunks of the message that has arrived in part
     * @param fault why this broker has failed the dialog, to be repeated whenever the peer tries again
     */
    public record Intake(
            DialogPosition next,
            long stamp,
            @Nullable UUID partialBody,
            @Nullable Reason fault) {
        public Intake failed(Reason why) {
            return new Intake(next, stamp, partialBody, why);
        }

        /** Back at the start of the message that has arrived in part. */
        public Intake withoutPartialBody() {
            return new Intake(new DialogPosition(next.sequence(), 0), stamp, null, fault);
        }
    }

    public static RemoteDialog begin(Terms terms, Seal seal, @Nullable UUID farBroker) {
        return new RemoteDialog(
                terms,
                seal,
                new Far(farBroker, false, new Delivered(0, MessageStamps.NONE), false, 0),
                new Intake(DialogPosition.START, MessageStamps.NONE, null, null),
                terms.createdAt + GRACE_MILLIS);
    }

    public UUID handle() {
        return terms.handle;
    }

    public RemoteDialog with(Far changed) {
        return new RemoteDialog(terms, seal, changed, intake, reviewAt);
    }

    public RemoteDialog with(Intake changed) {
        return new RemoteDialog(terms, seal, far, changed, reviewAt);
    }

    public RemoteDialog reviewedAgainAt(long time) {
        return new RemoteDialog(terms, seal, far, intake, time);
    }

    /** From when no packet can arrive that the tombstone would be needed to recognise. */
    public long needlessAt() {
        return Math.min(terms.expiresAt, far.confirmedAt == 0 ? Long.MAX_VALUE : far.confirmedAt) + GRACE_MILLIS;
    }
}
