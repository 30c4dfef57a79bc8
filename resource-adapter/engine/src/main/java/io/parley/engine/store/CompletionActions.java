package io.parley.engine.store;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What is to happen in this JVM when a transaction ends. A time-out ends it on another thread. */
public final class CompletionActions {
    private final Set<Integer> arrivals = new HashSet<>();
    private final Set<Integer> locked = new HashSet<>();
    private final List<Runnable> onCommit = new ArrayList<>();
    private final List<Runnable> onRollback = new ArrayList<>();
    private final List<Runnable> afterRelease = new ArrayList<>();
    private long earliestDue = Long.MAX_VALUE;
    private int readAgain;

    /** Something in this queue becomes receivable at the commit, or at {@code due} if that is later than now. */
    public synchronized void receivable(int queueId, long due, long now) {
        if (due <= now) {
            arrivals.add(queueId);
        } else {
            earliestDue = Math.min(earliestDue, due);
        }
    }

    /** Background work has something to do at this time, once the transaction has committed. */
    public synchronized void workDueAt(long time) {
        earliestDue = Math.min(earliestDue, time);
    }

    /** The transaction holds a group of this queue. */
    synchronized void holdsGroupOf(int queueId) {
        locked.add(queueId);
    }

    /** Its thread goes on to search this queue, so releasing its groups need not wake another to do so. */
    public synchronized void willReadAgain(int queueId) {
        readAgain = queueId;
    }

    /** The action runs where SQL does not work, before others get the transaction's groups on Derby. */
    public synchronized void onCommit(Runnable action) {
        onCommit.add(action);
    }

    /** See {@link #onCommit}. */
    public synchronized void onRollback(Runnable action) {
        onRollback.add(action);
    }

    /** The action runs after a commit, once others can see all of it. It must return quickly. */
    public synchronized void afterRelease(Runnable action) {
        afterRelease.add(action);
    }

    synchronized List<Runnable> actions(boolean committed) {
        return List.copyOf(committed ? onCommit : onRollback);
    }

    synchronized void wake(Wakeups wakeups, boolean committed) {
        if (committed) {
            afterRelease.forEach(Runnable::run);
            arrivals.forEach(wakeups::arrived);
            if (earliestDue != Long.MAX_VALUE) {
                wakeups.dueAt(earliestDue);
            }
        }
        for (int queueId : locked) {
            if (queueId != readAgain) {
                wakeups.bell(queueId).released();
            }
        }
    }
}
