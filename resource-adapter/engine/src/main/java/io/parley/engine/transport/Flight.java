package io.parley.engine.transport;

import com.google.protobuf.ByteString;
import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.Reason;
import io.parley.engine.transport.link.PeerConnection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What of one side's transmission queue is under way. It is only a cache: without it, sending starts again. */
final class Flight {
    private static final int WINDOW = 4;
    private static final Reason SILENCE =
            new Reason(9753, "The far broker has not acknowledged the message; it will be sent again.");

    /** A packet that is under way. */
    private record Sent(DialogPosition end, long at) {}

    private final UUID handle;
    private final int priority;
    private final NetworkSettings settings;
    private final PeerProgress progress;
    private final Deque<Sent> unacknowledged = new ArrayDeque<>();
    private DialogPosition acknowledged = DialogPosition.START;
    private @Nullable PeerConnection connection;
    private @Nullable Reason trouble;
    private @Nullable ByteString offer;
    private @Nullable UUID answerer;
    private boolean offersAgain;
    private int failures;
    private long resendAt;
    private long settled;
    private boolean crowdedOut;
    private String shownStatus = "";

    Flight(UUID handle, int priority, NetworkSettings settings, PeerProgress progress) {
        this.progress = progress;
        this.priority = priority;
        this.handle = handle;
        this.settings = settings;
    }

    UUID handle() {
        return handle;
    }

    /** Where the next packet starts. */
    DialogPosition next() {
        return unacknowledged.isEmpty() ? acknowledged : unacknowledged.getLast().end;
    }

    /** After a loss, one packet at a time until the peer answers. */
    boolean hasWindow() {
        return unacknowledged.size() < (failures == 0 ? WINDOW : 1);
    }

    boolean isWaiting() {
        return !unacknowledged.isEmpty();
    }

    /** Whether what is under way must be taken as lost. */
    boolean isOverdue(long now) {
        return isWaiting() && (isLate(now) || (connection != null && !connection.isOpen()));
    }

    /** Forgets what is under way if it is overdue, or went another way than packets go now. */
    void rewindIfLost(@Nullable PeerConnection current, long now) {
        if (isWaiting() && isLate(now)) {
            failures++;
            trouble = trouble == null ? SILENCE : trouble;
        }
        if (isOverdue(now) || !Objects.equals(current, connection)) {
            unacknowledged.clear();
            offer = null;
            answerer = null;
            if (trouble != null && trouble.number() == PacketIntake.MISSING) {
                // The peer may have lost fragments. Its answer to the first says where to go on.
                acknowledged = new DialogPosition(acknowledged.sequence(), 0);
            }
        }
        connection = current;
    }

    private boolean isLate(long now) {
        return now >= resendAt
                && (connection == null
                        || now >= progress.movedUpAt(connection, unacknowledged.getFirst().at) + settings.backOff(0));
    }

    void sent(DialogPosition end, long now) {
        if (!isWaiting()) {
            resendAt = now + settings.backOff(failures);
        }
        unacknowledged.add(new Sent(end, now));
    }

    /** The question which broker would take the dialog is under way. It is repeated like a packet with pieces. */
    void asked(long now) {
        sent(DialogPosition.START, now);
    }

    /** Returns whether this is the answer that was awaited. One that comes by an earlier route is not. */
    boolean answered(PeerConnection from, UUID broker, long now) {
        boolean awaited = from.equals(connection) && isWaiting() && next().equals(DialogPosition.START);
        if (awaited) {
            answerer = broker;
            arrivedUpTo(DialogPosition.START, now);
        }
        return awaited;
    }

    /** The broker at the end of the present way, if it has answered. */
    Optional<UUID> answerer() {
        return Optional.ofNullable(answerer);
    }

    /** Agrees with the database on how many messages are acknowledged, even if that has gone back in time. */
    void follow(long recorded, long now) {
        if (recorded < acknowledged.sequence() || recorded < settled) {
            acknowledged = DialogPosition.START;
            unacknowledged.clear();
            settled = 0;
        }
        acknowledge(new DialogPosition(recorded, 0), now);
    }

    void acknowledge(DialogPosition received, long now) {
        if (acknowledged.isBefore(received)) {
            acknowledged = received;
            arrivedUpTo(received, now);
        }
    }

    private void arrivedUpTo(DialogPosition position, long now) {
        while (isWaiting() && !position.isBefore(unacknowledged.getFirst().end)) {
            long sentAt = unacknowledged.removeFirst().at;
            if (connection != null) {
                progress.acknowledged(connection, sentAt, now);
            }
        }
        trouble = null;
        offersAgain = false;
        failures = 0;
        resendAt = now + settings.backOff(0);
    }

    /** A broker on the way has dropped a packet. */
    void noticed(Reason reason) {
        trouble = reason;
        offersAgain = true;
    }

    Optional<Reason> trouble() {
        return Optional.ofNullable(trouble);
    }

    /** Whether the target may have forgotten the dialog's keys, and needs them to say so. */
    boolean offersAgain() {
        return offersAgain;
    }

    /** The same offer serves a whole window, since making one is dear. */
    ByteString offer(Supplier<ByteString> make) {
        if (offer == null) {
            offer = make.get();
        }
        return offer;
    }

    int priority() {
        return priority;
    }

    void crowdOut() {
        crowdedOut = true;
    }

    /** Whether it found no room on its connection, and still would. */
    boolean isCrowdedOut() {
        crowdedOut &= connection != null && connection.isOpen() && !connection.hasRoom();
        return crowdedOut;
    }

    /** Messages with lower numbers are known to have left the transmission queue. */
    long settled() {
        return settled;
    }

    void setSettled(long changed) {
        settled = changed;
    }

    /** What the side's transmission status is taken to be. */
    String shownStatus() {
        return shownStatus;
    }

    void setShownStatus(String changed) {
        shownStatus = changed;
    }
}
