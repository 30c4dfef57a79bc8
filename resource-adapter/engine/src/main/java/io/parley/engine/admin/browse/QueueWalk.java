package io.parley.engine.admin.browse;

import io.parley.engine.store.browse.QueueIndex;
import io.parley.engine.store.browse.QueueIndex.Outline;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Goes through the oldest messages of a queue, up to a reach. No index has delayed messages by their age, so of those it
 * takes the soonest, with a reach of their own.
 */
final class QueueWalk {
    private static final int BATCH = 500;

    private final List<QueueIndex> priorities;
    private final long now;
    private final long reach;
    private long examined;
    private boolean complete;

    /** Messages that the index has in the order of their arrival. */
    private final class Run {
        private final QueueIndex index;
        private final long due;
        private final Deque<Outline> ahead = new ArrayDeque<>();

        Run(QueueIndex index, long due) {
            this.index = index;
            this.due = due;
            ahead.addAll(index.untimed(due, now, 0, BATCH));
        }

        boolean hasNext() {
            return !ahead.isEmpty();
        }

        long nextArrival() {
            return ahead.getFirst().arrival();
        }

        Outline next() {
            Outline next = ahead.removeFirst();
            if (ahead.isEmpty()) {
                ahead.addAll(index.untimed(due, now, next.arrival(), BATCH));
            }
            return next;
        }
    }

    QueueWalk(List<QueueIndex> priorities, long now, long reach) {
        this.priorities = priorities;
        this.now = now;
        this.reach = reach;
    }

    /** In no particular order. */
    void forEach(Consumer<Outline> action) {
        examined = 0;
        Consumer<Outline> counted = action.andThen(message -> examined++);
        complete = untimed(counted);
        complete &= timed(counted);
    }

    /** What the last walk has given. */
    <T> FilteredPage<T> result(Page<T> page) {
        return new FilteredPage<>(page, examined, complete);
    }

    /** Returns whether those were all. */
    private boolean untimed(Consumer<Outline> action) {
        var runs = new PriorityQueue<>(Comparator.comparingLong(Run::nextArrival));
        priorities.stream()
                .flatMap(index -> QueueIndex.UNTIMED.stream().map(due -> new Run(index, due)))
                .filter(Run::hasNext)
                .forEach(runs::add);
        for (long left = reach; left > 0 && !runs.isEmpty(); left--) {
            Run oldest = runs.remove();
            action.accept(oldest.next());
            if (oldest.hasNext()) {
                runs.add(oldest);
            }
        }
        return runs.isEmpty();
    }

    /** Returns whether those were all. */
    private boolean timed(Consumer<Outline> action) {
        boolean all = true;
        for (QueueIndex index : priorities) {
            var walk = new RowWalk<Outline>(
                    BATCH, Math.max(1, reach / priorities.size()), last -> index.timed(last, BATCH));
            walk.forEach(message -> {
                if (message.hasArrived(now)) {
                    action.accept(message);
                }
            });
            all &= walk.isComplete();
        }
        return all;
    }
}
