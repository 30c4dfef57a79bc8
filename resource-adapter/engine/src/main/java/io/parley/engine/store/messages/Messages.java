package io.parley.engine.store.messages;

import static io.parley.engine.model.StoredMessage.NEVER;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.dispatch.Arrival;
import io.parley.engine.store.dispatch.Hint;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Position;
import io.parley.engine.store.dispatch.TransactionHints;
import io.parley.engine.store.messages.MessageRows.NewRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/**
 * Puts messages into queues and takes them out, and tells the dispatcher.
 *
 * <p>Each message is filed under a time, from which searches come to it. One that its side could receive next is never
 * filed too late. A sender knows only its message's own delay, and so may file it too early. The holder of the side
 * knows better: it files such messages later, puts their followers away, and brings those back in their turn.
 */
public final class Messages {

    /** How many followers are put away, or brought back, at a time. */
    private static final int PAGE = 200;

    private final StoreTransaction transaction;
    private final MessageRows rows;
    private final TransactionHints hints;

    public Messages(StoreTransaction transaction, MessageRows rows, TransactionHints hints) {
        this.transaction = transaction;
        this.rows = rows;
        this.hints = hints;
    }

    /**
     * For the peer, which holds no lock on this side: adds messages that continue its sequence. An Error may be the
     * last of them.
     */
    public void append(StoredSide to, List<Envelope> envelopes, long now) {
        List<NewRow> added = new ArrayList<>(envelopes.size());
        for (Envelope envelope : envelopes) {
            long place = envelope.payload().isError() ? StoredMessage.PEER_ERROR_PLACE : envelope.sequence();
            added.add(newRow(place, envelope, now));
        }
        insert(to, added, now);
    }

    /** Sends a message that is due at once, provided that the two sides are as given. Returns it, if it did. */
    public Optional<Envelope> sendIfUnchanged(StoredSide from, StoredSide to, Payload payload, long version, long now) {
        return rows.sendIfUnchanged(from, to, payload, version, now).map(sent -> {
            transaction.holds(from.groupId(), from.queueId());
            hints.arrived(new Arrival(new Hint(to, sent.place(), 0, sent.arrival()), sent.place() + 1, false));
            return new Envelope(sent.place(), now, payload);
        });
    }

    /** For the holder: adds a timer or an Error of this broker's, and returns the side to store. */
    public StoredSide addOwn(StoredSide to, Envelope envelope, long now) {
        insert(to, List.of(newRow(to.nextOutOfBandPlace(), envelope, now)), now);
        return to.afterOutOfBand();
    }

    /** The same for a dead letter that gets another try. */
    public StoredSide addRetried(StoredSide to, Envelope envelope, long now) {
        insert(to, List.of(newRow(to.nextRetryPlace(), envelope, now)), now);
        return to.afterOutOfBand();
    }

    /** For the holder: enough of a side's messages to receive {@code max}, and to know what comes after them. */
    public Inbox inbox(StoredSide side, int max) {
        return rows.inbox(side, oneMore(max));
    }

    static int oneMore(int max) {
        return max == Integer.MAX_VALUE ? max : max + 1;
    }

    /** For the holder, who must settle if any of them was due. Those that come in order must be the first. */
    public void remove(UUID handle, List<StoredMessage> messages) {
        rows.delete(handle, messages);
    }

    /** For the holder: the committed message at a place. */
    public Optional<StoredMessage> at(UUID handle, long place) {
        return rows.range(handle, place, 1).stream().findFirst();
    }

    /** For the holder: leaves a gap in the place of a message that comes in order, and is not the next. */
    public void replaceByGap(UUID handle, StoredMessage message, long now) {
        Payload gap = message.payload().gap();
        transaction
                .sql()
                .write(
                        "UPDATE parley.message SET due = ?, " + Columns.PAYLOAD_ASSIGNMENTS
                                + " WHERE handle = ? AND place = ?",
                        Columns.joined(
                                Columns.values(gap, message.due() == NEVER ? NEVER : filing(gap, 0, now)),
                                handle,
                                message.place()));
    }

    /** For the holder: gives a message a payload that is due at the same time. */
    public void replace(UUID handle, long place, Payload payload) {
        transaction
                .sql()
                .write(
                        "UPDATE parley.message SET " + Columns.PAYLOAD_ASSIGNMENTS + " WHERE handle = ? AND place = ?",
                        Columns.joined(Columns.values(payload), handle, place));
    }

    /** For the holder: stores what a message's failures have left on it, and settles. */
    public void setAttempts(Inbox inbox, StoredMessage message, StoredMessage.Attempts attempts, long now) {
        StoredMessage changed = message.with(attempts);
        Inbox left = inbox.with(changed);
        if (staysFiled(changed, left.dueTime(changed), now)) {
            rows.update(inbox.side().handle(), changed);
        }
        settle(inbox.side(), left, now);
    }

    /** For the holder: stores a side, and files what it could receive next under the time from which it can. */
    public void settle(StoredSide before, StoredSide after, long now) {
        settle(before, rows.inbox(after, 2), now);
    }

    /** The same, for a holder that knows what is left. */
    public void settle(StoredSide before, Inbox left, long now) {
        StoredSide side = left.side();
        rows.settle(before, side, left.plainUntil());
        StoredMessage next = left.next().orElse(null);
        Hint hint = null;
        for (StoredMessage message : left.candidates()) {
            StoredMessage filed = file(side, message, left.dueTime(message), now);
            if (next != null && message.place() == next.place() && filed.due() <= now && !side.isClosed()) {
                hint = new Hint(side, filed.place(), filed.due(), filed.arrival());
            }
            if (!message.isOutOfBand() && filed.due() == NEVER) {
                left.inOrder().stream().skip(1).forEach(follower -> file(side, follower, NEVER, now));
            } else if (!message.isOutOfBand() && message.due() == NEVER && filed.due() <= now) {
                bringBackFollowers(side, now);
            }
        }
        hints.settled(side, hint);
    }

    /** The same for a side that the holder has emptied. */
    public void settleEmpty(StoredSide before, StoredSide after, long now) {
        settle(before, Inbox.of(after, List.of()), now);
    }

    /** For the holder of a side that it has emptied, and is deleting. */
    public void forget(StoredSide side) {
        hints.settled(side, null);
    }

    /** With all other work kept out: stores a side that is on another queue now, and takes its messages along. */
    public void move(StoredSide before, StoredSide after, long now) {
        transaction
                .sql()
                .write("UPDATE parley.message SET queue_id = ? WHERE handle = ?", after.queueId(), after.handle());
        transaction
                .sql()
                .write("UPDATE parley.failure SET queue_id = ? WHERE handle = ?", after.queueId(), after.handle());
        hints.filed(after, Position.FIRST_TIMED);
        settle(before, after, now);
    }

    /**
     * For the holder: sees to it that searches no longer come to a message that has to wait for another. Returns about
     * how many it has filed anew.
     */
    public int putAway(StoredSide side, IndexPage.Entry stale, long now) {
        Inbox inbox = rows.inbox(side, 2);
        settle(side, inbox, now);
        if (stale.place() < 0) {
            return inbox.nextDue() <= now ? 0 : 1 + putAwayRetried(inbox, stale, now);
        }
        if (inbox.inOrder().isEmpty()) {
            return 0;
        }
        StoredMessage head = inbox.inOrder().get(0);
        if (inbox.dueTime(head) > now) {
            return putAwayBehind(side, head.place(), stale, 0, now);
        }
        if (stale.due() > 0) {
            return putAwayBehind(side, head.place(), stale, Position.FIRST_TIMED, now);
        }
        // The message in front is ready, and only seemed to be missing as it lies among the timed ones.
        if (head.due() > 0) {
            rows.update(side.handle(), head.filedUnder(filing(head.payload(), 0, now)));
        }
        return head.due() > 0 ? 1 : 0;
    }

    private int putAwayRetried(Inbox inbox, IndexPage.Entry stale, long now) {
        OptionalLong lastSeen = inbox.outOfBand().stream()
                .mapToLong(StoredMessage::place)
                .filter(place -> Math.max(place, stale.place()) < StoredMessage.END_OF_RETRY_PLACES)
                .max();
        return lastSeen.isEmpty() ? 0 : putAwayBehind(inbox.side(), lastSeen.getAsLong(), stale, 0, now);
    }

    // Only what lies behind a message that has been seen, since one that arrives meanwhile may be the next.
    private int putAwayBehind(StoredSide side, long seen, IndexPage.Entry stale, long filedFrom, long now) {
        List<StoredMessage> followers = rows.range(side.handle(), Math.max(stale.place(), seen + 1), PAGE).stream()
                .filter(follower -> follower.due() >= filedFrom && follower.due() <= now)
                .toList();
        followers.forEach(follower -> file(side, follower, NEVER, now));
        return followers.size();
    }

    /** A number later than every arrival so far. */
    public long nextArrival() {
        return rows.nextArrival();
    }

    private void bringBackFollowers(StoredSide side, long now) {
        rows.range(side.handle(), side.counters().receive() + 1, PAGE).stream()
                .filter(follower -> follower.due() == NEVER)
                .forEach(follower -> file(side, follower, follower.payload().notBefore(), now));
    }

    /** Files a message under a time, unless that makes no difference. Returns it as it is then. */
    private StoredMessage file(StoredSide side, StoredMessage message, long time, long now) {
        if (staysFiled(message, time, now)) {
            return message;
        }
        StoredMessage filed = message.filedUnder(filing(message.payload(), time, now));
        rows.update(side.handle(), filed);
        if (filed.due() > now && filed.due() != NEVER) {
            filed(side, filed.due(), now);
        }
        return filed;
    }

    /** Sees to it that receivers come back to a message that has been filed under a later time. */
    void filed(StoredSide side, long due, long now) {
        hints.filed(side, due);
        transaction.completionActions().receivable(side.queueId(), due, now);
    }

    private static boolean staysFiled(StoredMessage message, long time, long now) {
        return message.due() == filing(message.payload(), time, now) || (message.due() <= time && time <= now);
    }

    private void insert(StoredSide to, List<NewRow> added, long now) {
        NewRow first = added.get(0);
        NewRow last = added.get(added.size() - 1);
        long end = added.stream().mapToLong(row -> row.place() + 1).reduce(0, Math::max);
        if (first.due() > now) {
            hints.filed(to, first.due());
        }
        rows.insert(to, added, arrival -> {
            if (first.due() <= now && !to.isClosed()) {
                hints.arrived(new Arrival(new Hint(to, first.place(), first.due(), arrival), end, last.place() < 0));
            }
        });
    }

    private static NewRow newRow(long place, Envelope envelope, long now) {
        return new NewRow(place, filing(envelope.payload(), envelope.payload().notBefore(), now), envelope);
    }

    // All that is filed under 0 counts in a queue's depth, and a close request or a gap must not.
    private static long filing(Payload payload, long time, long now) {
        return time > now ? time : payload.isCloseRequest() || payload.isGap() ? Position.FIRST_TIMED : 0;
    }
}
