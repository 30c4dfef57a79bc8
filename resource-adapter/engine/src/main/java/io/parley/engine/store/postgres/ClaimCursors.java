package io.parley.engine.store.postgres;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * Where claims start in each queue. That is the front, unless an old snapshot has kept so many dead markers there that
 * passing them is slow. Then claims start where recent ones succeeded, and only now and then at the front, so that the
 * order among dialogs is approximate for that long.
 */
final class ClaimCursors {
    private static final int MANY_ENTRIES = 1000;
    private static final long MIN_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final int REST_FACTOR = 20;

    /** Enough that each reader's next message in its dialog lies after the oldest. */
    private static final int REMEMBERED = 32;

    /** A place in the order of a queue's markers. */
    record Position(int urgency, long arrival) {
        static final Position FRONT = new Position(Integer.MIN_VALUE, 0);
        static final Comparator<Position> ORDER =
                Comparator.comparingInt(Position::urgency).thenComparingLong(Position::arrival);
    }

    /** One queue's. */
    static final class Cursor {
        private final Deque<Position> recent = new ArrayDeque<>();
        private long restNanos;
        private long nextSweep;

        synchronized Position start() {
            if (recent.isEmpty()) {
                return Position.FRONT;
            }
            long now = System.nanoTime();
            if (now - nextSweep >= 0) {
                nextSweep = now + restNanos;
                return Position.FRONT;
            }
            return Collections.min(recent, Position.ORDER);
        }

        synchronized void claimed(Position from, Position at, long entriesWalked, long nanos) {
            if (from.equals(Position.FRONT)) {
                if (entriesWalked < MANY_ENTRIES) {
                    recent.clear();
                    return;
                }
                restNanos = Math.max(MIN_REST_NANOS, REST_FACTOR * nanos);
                nextSweep = System.nanoTime() + restNanos;
            } else if (recent.isEmpty()) {
                return;
            }
            recent.add(at);
            if (recent.size() > REMEMBERED) {
                recent.remove();
            }
        }
    }

    private final Map<Integer, Cursor> byQueue = new ConcurrentHashMap<>();

    private final LongAdder claims = new LongAdder();

    void count(int claimed) {
        claims.add(claimed);
    }

    /** How many dialogs this server has claimed, each of which has left a dead marker. */
    long claims() {
        return claims.sum();
    }

    Cursor of(int queueId) {
        return byQueue.computeIfAbsent(queueId, any -> new Cursor());
    }
}
