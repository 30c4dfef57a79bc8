package io.parley.engine.store;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Tells this server's waiting receivers and readers when it is worth looking again. They also poll. */
public final class Wakeups {
    /** What a listener hears in the place of a queue's number when the definitions have changed. */
    public static final int DEFINITIONS = -1;

    private final Map<Integer, Bell> bells = new ConcurrentHashMap<>();
    private final List<IntConsumer> listeners = new CopyOnWriteArrayList<>();
    private volatile LongConsumer alarm = time -> {};
    private volatile @Nullable Relay relay;

    /** Hears what this server's commits mean for the others, on the committing thread, and must return quickly. */
    public interface Relay {
        void arrived(int queueId);

        void dueAt(long time);
    }

    /** One queue's wake-ups. Read the counts before a search, and hand them back after it, so that none is missed. */
    public final class Bell {
        private final int queueId;
        private long rings;
        private long releases;
        private boolean contended;
        private int waiters;

        private Bell(int queueId) {
            this.queueId = queueId;
        }

        public synchronized long rings() {
            return rings;
        }

        public synchronized long releases() {
            return releases;
        }

        public synchronized boolean hasWaiters() {
            return waiters > 0;
        }

        public synchronized int waiters() {
            return waiters;
        }

        /** Waits until it has rung since {@code seenRings}, or the time is up. */
        public synchronized void await(long seenRings, long nanos) throws InterruptedException {
            long deadline = System.nanoTime() + nanos;
            waiters++;
            try {
                for (long left = nanos; rings == seenRings && left > 0; left = deadline - System.nanoTime()) {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                }
            } finally {
                waiters--;
            }
        }

        /** A search had to skip a locked group: rings at the next release, or now if there has been one. */
        public void ringOnRelease(long seenReleases) {
            synchronized (this) {
                if (releases == seenReleases) {
                    contended = true;
                    return;
                }
            }
            ring();
        }

        public void ring() {
            wakeWaiters();
            listeners.forEach(listener -> listener.accept(queueId));
        }

        void released() {
            synchronized (this) {
                releases++;
                if (!contended) {
                    return;
                }
                contended = false;
            }
            ring();
        }

        private synchronized void wakeWaiters() {
            rings++;
            if (waiters > 0) {
                notifyAll();
            }
        }
    }

    public Bell bell(int queueId) {
        return bells.computeIfAbsent(queueId, Bell::new);
    }

    /** The listener gets a queue's number or {@link #DEFINITIONS}, on any thread, and must return quickly. */
    public void listen(IntConsumer listener) {
        listeners.add(listener);
    }

    public void stopListening(IntConsumer listener) {
        listeners.remove(listener);
    }

    /** Sets who hears of times at which a message falls due. */
    public void onDueTime(LongConsumer listener) {
        alarm = listener;
    }

    public void relayTo(Relay others) {
        relay = others;
    }

    /** Asks for a round of this server's background work at that time. */
    public void lookAt(long time) {
        alarm.accept(time);
    }

    void arrived(int queueId) {
        bell(queueId).ring();
        Relay others = relay;
        if (others != null) {
            others.arrived(queueId);
        }
    }

    void dueAt(long time) {
        lookAt(time);
        Relay others = relay;
        if (others != null) {
            others.dueAt(time);
        }
    }

    /** Also for a change in whether the broker is held as a copy. */
    public void definitionsChanged() {
        bells.values().forEach(Bell::wakeWaiters);
        listeners.forEach(listener -> listener.accept(DEFINITIONS));
    }
}
