package io.parley.engine.store.dispatch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one server believes of one queue. A message can commit behind the cursors, or lose its hint, so any doubt leads
 * to a sweep: the index is read again from the front. A sweep that had far to go earns a long rest.
 */
final class QueueHints {

    /** Beyond this many, the least urgent hint is let go, and read again when its turn comes. */
    static final int CAPACITY = 10_000;

    private static final long SHORTEST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final int REST_FACTOR = 20;

    /** Readers that have nothing else to do need no rest after a sweep over fewer entries. */
    private static final int SHORT_SWEEP = 2000;

    /** Keeps receivers that run out of hints together from all reading the same page. */
    final Lock reading = new ReentrantLock();

    private final Hints hints = new Hints();

    /** What has arrived last for a side that had a hint already. Its receiver may not have seen that. */
    private final Map<UUID, Arrival> behind = new HashMap<>();

    private final Cursors cursors;
    private final boolean hearsAllCommits;
    private GroupShare share = GroupShare.ALL;
    private boolean inDoubt;
    private boolean searchedSincePoll;

    /** When a read last passed over messages that the holders of their sides may not have seen. */
    private long passedAt = System.nanoTime();

    private long sweptAt = System.nanoTime() - SHORTEST_REST_NANOS;

    QueueHints(int queueId, boolean hearsAllCommits) {
        this.hearsAllCommits = hearsAllCommits;
        this.cursors = new Cursors(queueId);
    }

    synchronized @Nullable Hint first(Predicate<Hint> wanted, boolean ownShareOnly) {
        searchedSincePoll = true;
        if (inDoubt && restLeft() <= 0) {
            sweep();
        }
        return hints.first(hint -> (!ownShareOnly || share.includes(hint)) && wanted.test(hint));
    }

    synchronized Cursors.@Nullable Read unreadBefore(@Nullable Hint hint) {
        return cursors.unreadBefore(hint);
    }

    synchronized void add(List<Hint> read) {
        read.forEach(hints::refresh);
    }

    synchronized void advance(Cursors.Read read, List<IndexPage> pages, long nanos) {
        cursors.advance(read, pages, nanos);
        if (pages.stream().anyMatch(page -> page.walked() > 0 && (page.from().isTimed() || !hearsAllCommits))) {
            passedAt = System.nanoTime();
        }
    }

    /** For a receiver with nothing to try. Returns 0 if a sweep has begun, else in how many nanoseconds one is due. */
    synchronized long sweepIfInDoubt(boolean atOnce) {
        if (!inDoubt) {
            return Long.MAX_VALUE;
        }
        long rest = atOnce || cursors.walkedAgain() < SHORT_SWEEP ? 0 : Math.max(0, restLeft());
        if (rest == 0) {
            sweep();
        }
        return rest;
    }

    /** Something may have changed that this server has not been told of. */
    synchronized void doubt() {
        cursors.reopen();
        inDoubt = true;
    }

    /** A poll has found this message at the front. Where all commits are this server's, that is seldom news. */
    synchronized void polled(Hint front) {
        if (!hearsAllCommits || hints.of(front.handle()) == null) {
            doubt();
        }
        cursors.reopenTimed();
        // Where only other servers receive, nothing would ever take these hints away again.
        if (searchedSincePoll) {
            hints.refresh(front);
        }
        searchedSincePoll = false;
    }

    synchronized void reopenTimed() {
        cursors.reopenTimed();
    }

    synchronized void filed(Position position) {
        cursors.filed(position);
    }

    /** The peer's messages have committed. */
    synchronized void arrived(Arrival arrival) {
        if (hints.of(arrival.first().handle()) == null) {
            offer(arrival.first());
        } else {
            behind.put(arrival.first().handle(), arrival);
        }
    }

    /**
     * A holder has committed, and has left a side expecting this sequence number, with or without a message ready.
     *
     * @param heldSince by {@link System#nanoTime}
     */
    synchronized void settled(UUID handle, long expected, @Nullable Hint next, long heldSince) {
        Hint old = hints.of(handle);
        hints.remove(handle);
        Hint hint = next;
        if (hint == null) {
            Arrival unseen = behind.remove(handle);
            hint = unseen == null ? null : unseen.hintFrom(expected);
        }
        if (hint != null) {
            offer(hint);
        } else if (passedAt - heldSince > 0 || (old != null && (old.place() < 0 || old.place() >= expected))) {
            inDoubt = true;
        }
    }

    /** A statement has found the hint wrong. */
    synchronized void drop(Hint hint) {
        if (hint.equals(hints.of(hint.handle()))) {
            forget(hint);
        }
    }

    /** Many hints in a row have been wrong, so reading afresh costs less than trying the others. */
    synchronized void startOver() {
        hints.all(any -> true).forEach(this::forget);
        sweep();
    }

    /** Another server may be taking the same messages, so this one keeps to its share until the next sweep. */
    synchronized void overtaken(GroupShare own) {
        inDoubt = true;
        share = own;
    }

    private void offer(Hint hint) {
        hints.put(hint);
        if (hints.size() > CAPACITY) {
            Hint last = hints.last();
            forget(last);
            cursors.returnTo(last.justBefore());
        }
    }

    private void sweep() {
        if (!share.equals(GroupShare.ALL)) {
            hints.all(hint -> !share.includes(hint)).forEach(this::forget);
            share = GroupShare.ALL;
        }
        cursors.rewind();
        inDoubt = false;
        sweptAt = System.nanoTime();
    }

    private void forget(Hint hint) {
        hints.remove(hint.handle());
        behind.remove(hint.handle());
    }

    private long restLeft() {
        return sweptAt + Math.max(SHORTEST_REST_NANOS, REST_FACTOR * cursors.nanosAgain()) - System.nanoTime();
    }
}
