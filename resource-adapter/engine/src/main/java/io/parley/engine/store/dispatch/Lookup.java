package io.parley.engine.store.dispatch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One search of a queue. It gives the hints to try, best first, and reads ahead whenever a better one may be unread. */
public final class Lookup {

    private static final int FIRST_PAGE = 256;
    private static final int LARGEST_PAGE = 16_384;
    private static final int MANY_WRONG_HINTS = 8;

    /** How long to wait for another thread's read, before making the same. */
    private static final long PATIENCE_MILLIS = 50;

    private record Tried(UUID handle, long place, UUID groupId) {

        Tried(Hint hint) {
            this(hint.handle(), hint.place(), hint.groupId());
        }
    }

    private final TransactionHints transaction;
    private final Dispatcher dispatcher;
    private final QueueHints queue;
    private final IndexPage.Source index;
    private final int queueId;
    private final long now;
    private final Set<UUID> withheld;
    private final Set<UUID> chosen = new HashSet<>();
    private final Set<Tried> tried = new HashSet<>();

    private final boolean exact;

    /** For an exact search that the hints cannot answer, as others commit unheard or the transaction has a view of its own. */
    private final @Nullable Cursors ownCursors;

    private int pageSize = FIRST_PAGE;
    private int wrongHints;
    private boolean hasRead;
    private boolean swept;
    private boolean skippedAny;

    /**
     * @param exact whether it must find whatever has committed, and in order of priority. A reader's need not, as a
     *     notice or a poll brings it back
     * @param withheld the groups to pass over
     */
    public Lookup(
            TransactionHints transaction,
            IndexPage.Source index,
            int queueId,
            long now,
            boolean exact,
            Set<UUID> withheld) {
        this.transaction = transaction;
        this.dispatcher = transaction.dispatcher();
        this.queue = dispatcher.queue(queueId);
        this.index = index;
        this.queueId = queueId;
        this.now = now;
        this.withheld = withheld;
        this.exact = exact;
        this.ownCursors =
                exact && (!dispatcher.hearsAllCommits() || transaction.hasChangedAny()) ? new Cursors(queueId) : null;
        if (exact && dispatcher.hearsAllCommits()) {
            queue.reopenTimed();
            queue.sweepIfInDoubt(true);
        }
    }

    /** The best hint for a group that has not been given yet, which is now reserved; null if there is none. */
    public @Nullable Hint next() {
        while (true) {
            Hint best = best();
            if (readShared(best) || readOwn(best) || (best == null && sweep())) {
                continue;
            }
            if (best == null) {
                return null;
            }
            if (transaction.reserve(best.groupId())) {
                chosen.add(best.groupId());
                return best;
            }
        }
    }

    /** The hint has not been used, and may be right. */
    public void giveBack(Hint hint) {
        transaction.giveBack(hint.groupId());
    }

    /** The hint was wrong, or its group is locked. */
    public void missed(Hint hint, boolean locked) {
        skippedAny |= locked;
        tried.add(new Tried(hint));
        chosen.remove(hint.groupId());
        if (!transaction.dropIfOwn(hint)) {
            queue.drop(hint);
            overtaken();
        }
        if (!locked && ++wrongHints == MANY_WRONG_HINTS) {
            queue.startOver();
        }
        giveBack(hint);
    }

    /** Somebody else has taken a message that was hinted. */
    public void overtaken() {
        queue.overtaken(dispatcher.share());
    }

    /** Whether it has passed over a group that somebody else has. */
    public boolean skippedAny() {
        return skippedAny;
    }

    private @Nullable Hint best() {
        Hint shared = queue.first(hint -> !transaction.hasSettled(hint.handle()) && isOpen(hint), !exact && !swept);
        Hint own = transaction.first(hint -> hint.side().queueId() == queueId && isOpen(hint));
        return own == null || (shared != null && shared.compareTo(own) <= 0) ? shared : own;
    }

    private boolean isOpen(Hint hint) {
        UUID groupId = hint.groupId();
        if (withheld.contains(groupId) || !dispatcher.isFreeFor(groupId, transaction)) {
            skippedAny = true;
            return false;
        }
        return !chosen.contains(groupId) && (tried.isEmpty() || !tried.contains(new Tried(hint)));
    }

    private boolean readShared(@Nullable Hint best) {
        Cursors.Read wanted = queue.unreadBefore(best);
        // So that a long walk holds nothing up, a reader that has something to try reads one page at most.
        boolean optional = best != null && !exact;
        if (wanted == null || (optional && hasRead)) {
            return false;
        }
        boolean hasTurn = optional ? queue.reading.tryLock() : awaitTurn();
        if (optional && !hasTurn) {
            return false;
        }
        try {
            Cursors.Read still = queue.unreadBefore(best);
            if (still != null && still.from().equals(wanted.from())) {
                long start = System.nanoTime();
                List<IndexPage> pages = read(still);
                queue.advance(still, pages, System.nanoTime() - start);
            }
            return true;
        } finally {
            if (hasTurn) {
                queue.reading.unlock();
            }
        }
    }

    private boolean readOwn(@Nullable Hint best) {
        Cursors cursors = ownCursors;
        Cursors.Read wanted = cursors == null ? null : cursors.unreadAbove(best);
        if (cursors == null || wanted == null) {
            return false;
        }
        cursors.advance(wanted, read(wanted), 0);
        return true;
    }

    private List<IndexPage> read(Cursors.Read wanted) {
        List<IndexPage> pages = index.readAhead(wanted.from(), now, pageSize);
        hasRead = true;
        pageSize = Math.min(2 * pageSize, LARGEST_PAGE);
        List<Hint> shared = new ArrayList<>();
        for (IndexPage page : pages) {
            for (IndexPage.Entry entry : page.entries()) {
                entry.hint().filter(hint -> !transaction.keepIfOwn(hint)).ifPresent(shared::add);
            }
        }
        queue.add(shared);
        return pages;
    }

    private boolean sweep() {
        if (swept || ownCursors != null) {
            return false;
        }
        swept = true;
        long rest = queue.sweepIfInDoubt(exact);
        if (rest > 0 && rest < Long.MAX_VALUE) {
            dispatcher.lookAt(now + TimeUnit.NANOSECONDS.toMillis(rest) + 1);
        }
        return rest == 0;
    }

    private boolean awaitTurn() {
        try {
            return queue.reading.tryLock(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
