package io.parley.engine.dialog.receive;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Reaper;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.timing.ExpiryTable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Makes dead letters of the messages that outlive their time to live.
 *
 * <p>A message has its time in a header, so a receiver that comes to it can tell. Background work finds the others by a
 * table of their times. One in the middle of a dialog leaves a {@linkplain Payload#gap gap}, which receivers pass over too.
 */
public final class Expiry {
    private static final String REASON = "It was not received within its time to live.";
    /** The most messages that one search clears from the front of a side. */
    private static final int MOST_AT_ONCE = 1000;

    private final Dialogs dialogs;
    /** The walk has passed the rows up to this time, of which those of busy groups are still there. */
    private long passed = Long.MIN_VALUE;

    public Expiry(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** Looks at a page of the messages whose time is over. Returns whether more may follow. */
    public boolean step() {
        long from = passed;
        passed = Long.MIN_VALUE;
        return dialogs.call(op -> {
            List<ExpiryTable.Entry> due = op.storage().expiries().between(from, op.now(), UnreadMessages.PAGE);
            if (due.isEmpty() || !op.locks().tryLock(Reaper.LOCK)) {
                return false;
            }
            // Each dialog's in order, so that as few as can be leave a gap.
            long done = due.stream()
                    .sorted(Comparator.comparingLong(ExpiryTable.Entry::place))
                    .filter(entry -> expire(op, entry))
                    .toList()
                    .size();
            if (due.size() == UnreadMessages.PAGE) {
                passed = done > 0 ? from : due.get(due.size() - 1).expiresAt();
            }
            return due.size() == UnreadMessages.PAGE;
        });
    }

    /** Notes the times of messages that have just been put in a queue. */
    public static void watch(Operation op, StoredSide side, List<Envelope> envelopes) {
        envelopes.forEach(envelope -> entry(side, envelope.sequence(), envelope.payload())
                .ifPresent(op.storage().expiries()::insert));
    }

    /** For the holder of a side, whose messages these were. */
    static void forget(Operation op, StoredSide side, List<StoredMessage> messages) {
        messages.forEach(message -> entry(side, message.place(), message.payload())
                .ifPresent(op.storage().expiries()::delete));
    }

    /** Whether no receiver is to get a message. One that is leased has been received in time. */
    static boolean isVoid(Operation op, StoredSide side, StoredMessage message) {
        return !message.isOutOfBand()
                && (message.payload().isGap() || message.payload().expiresAt() <= op.now())
                && Leases.on(op, side.handle(), message).isEmpty();
    }

    /** Keeps a void message as a dead letter, unless it is a gap. The caller removes it from its queue. */
    static void setAside(Operation op, StoredSide side, StoredMessage message) {
        if (!message.payload().isGap()) {
            DeadLetters.unread(op, side, message.envelope(), UnreadMessages.failure(op, side, message, REASON));
            DeadLetters.log(op, op.serviceName(side), side, 1, REASON);
        }
    }

    /**
     * Removes the void messages from the front of a locked side. Returns what it has then, read for {@code max} messages;
     * empty if that has ended the side, or if there are more void ones than are removed at once.
     */
    public static Optional<Inbox> clearFront(Operation op, Inbox inbox, int max) {
        Inbox left = inbox;
        for (int cleared = 0;
                !left.inOrder().isEmpty()
                        && isVoid(op, left.side(), left.inOrder().get(0));
                cleared++) {
            if (cleared == MOST_AT_ONCE) {
                return Optional.empty();
            }
            Receiving.passOver(op, new Receiving.Ready(left, left.inOrder().get(0)));
            StoredSide side = op.sides().lock(inbox.side().handle()).orElse(null);
            if (side == null || side.hasEnded()) {
                return Optional.empty();
            }
            left = op.messages().inbox(side, 1);
        }
        return Optional.of(left.equals(inbox) ? inbox : op.messages().inbox(left.side(), max));
    }

    /** Returns whether it got to the message. */
    private static boolean expire(Operation op, ExpiryTable.Entry entry) {
        if (!op.storage().expiries().isCommitted(entry)) {
            return false;
        }
        StoredSide side = op.sides().tryLock(entry.handle()).orElse(null);
        if (side == null && op.sides().find(entry.handle()).isPresent()) {
            return false;
        }
        StoredMessage message = side == null || side.hasEnded()
                ? null
                : op.messages().at(side.handle(), entry.place()).orElse(null);
        if (message != null && Leases.on(op, entry.handle(), message).isPresent()) {
            return false;
        }
        op.storage().expiries().delete(entry);
        if (side != null && message != null && isVoid(op, side, message)) {
            setAside(op, side, message);
            Receiving.withdraw(op, side, List.of(message));
        }
        return true;
    }

    private static Optional<ExpiryTable.Entry> entry(StoredSide side, long place, Payload payload) {
        long time = payload.expiresAt();
        return time == StoredMessage.NEVER || place < 0
                ? Optional.empty()
                : Optional.of(new ExpiryTable.Entry(side.handle(), place, time));
    }
}
