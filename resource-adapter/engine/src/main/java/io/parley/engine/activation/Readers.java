package io.parley.engine.activation;

import io.parley.engine.model.Counter;
import io.parley.engine.model.FailureLog;
import io.parley.engine.model.Log;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.Store;
import io.parley.engine.store.Wakeups;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * The readers of one service program. One starts when a message arrives, each that finds work starts the next, and
 * each that finds none goes.
 */
public final class Readers implements AutoCloseable {
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(60);

    private final ReaderContext context;
    private final Store store;
    private final Consumer<Readers> onClose;
    private final IntConsumer listener = this::heard;
    private final FailureLog failureLog;
    private final CrashSuspects crashSuspects;
    private final FirstCalls firstCalls = new FirstCalls();
    private final FreeRetries freeRetries = new FreeRetries();
    private final Map<Thread, Long> threads = new ConcurrentHashMap<>();
    private volatile int queueId;
    private volatile boolean stopped;
    private int limit;
    private int running;
    private int searching;
    private int leaving;
    private long rings;
    private boolean mayBeMore;

    Readers(ReaderContext context, CrashRecovery recovery, Consumer<Readers> onClose) {
        this.context = context;
        this.store = context.dialogs().store();
        this.onClose = onClose;
        this.crashSuspects = new CrashSuspects(recovery, context);
        this.failureLog = new FailureLog("reading queue " + context.settings().queue());
    }

    /** How many are at work now. */
    public synchronized int running() {
        return running;
    }

    /** The threads that are at work, and since when. */
    public Map<Thread, Long> tasks() {
        return Map.copyOf(threads);
    }

    /** Whether the queue is on, and allows readers. */
    public synchronized boolean mayRead() {
        return limit > 0;
    }

    /** What the last reader failed with, if none has worked since. It quotes no message. */
    public Optional<String> failure() {
        return failureLog
                .failure()
                .map(cause -> cause instanceof Outage
                        ? cause.getMessage()
                        : ErrorText.of(cause).summary());
    }

    public ReaderSettings settings() {
        return context.settings();
    }

    /** The service program's class. */
    public Class<?> program() {
        return context.program().type();
    }

    /** Starts no more deliveries, and waits for those that are under way. */
    @Override
    public void close() {
        boolean first = stop();
        onClose.accept(this);
        long deadline = System.nanoTime() + DRAIN_LIMIT.toNanos();
        int own = threads.containsKey(Thread.currentThread()) ? 1 : 0;
        synchronized (this) {
            try {
                while (running > own && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            if (running > own && first) {
                Log.READERS_LEFT.log(running, context.settings().queue());
            }
        }
    }

    void start() {
        store.wakeups().listen(listener);
        heard(Wakeups.DEFINITIONS);
    }

    /** Returns whether it was still going. */
    synchronized boolean stop() {
        boolean wasGoing = !stopped;
        stopped = true;
        store.wakeups().stopListening(listener);
        return wasGoing;
    }

    boolean isStopped() {
        return stopped;
    }

    FirstCalls firstCalls() {
        return firstCalls;
    }

    CrashSuspects crashSuspects() {
        return crashSuspects;
    }

    FreeRetries freeRetries() {
        return freeRetries;
    }

    boolean reads(Queue queue) {
        return store.catalog().queue(context.settings().queue()).map(Queue::key).equals(Optional.of(queue.key()));
    }

    private void heard(int rung) {
        if (rung != queueId && rung != Wakeups.DEFINITIONS) {
            return;
        }
        synchronized (this) {
            if (rung == Wakeups.DEFINITIONS) {
                Catalog catalog = store.catalog();
                Optional<Queue> queue = context.queue(catalog);
                int most = context.settings().maxReaders();
                queueId = queue.map(found -> catalog.id(found.key())).orElse(0);
                limit = queue.map(
                                found -> Math.min(most, ReaderContext.cap(found).orElse(most)))
                        .orElse(0);
            }
            rings++;
            mayBeMore = true;
        }
        grow();
    }

    private void trace(String subclass) {
        if (Trace.ACTIVATION.isOn()) {
            Trace.ACTIVATION.emit(
                    subclass, null, context.settings().queue(), program().getName() + ", " + running() + " running");
        }
    }

    private void grow() {
        synchronized (this) {
            if (stopped || !mayBeMore || searching > 0) {
                return;
            }
            if (running >= limit) {
                store.meters().add(Counter.TASK_LIMIT_REACHED, limit > 0 ? 1 : 0);
                return;
            }
            running++;
            searching++;
        }
        var seat = new Seat();
        try {
            store.host().workers().run("parley-reader " + context.settings().queue(), seat::read);
        } catch (RejectedExecutionException e) {
            seat.leave();
            failureLog.failed(e);
        }
    }

    /** One reader's place among the others. */
    final class Seat {
        private boolean isSearching = true;
        private boolean seated = true;
        private long seenRings;
        private Optional<Throwable> failureAtSearch = Optional.empty();

        private void read() {
            Thread thread = Thread.currentThread();
            ClassLoader loader = thread.getContextClassLoader();
            long now = store.clock().millis();
            threads.put(thread, now);
            store.meters().add(Counter.TASKS_STARTED, 1);
            store.meters().queue(queueId).activatedAt.set(now);
            trace("Start");
            try (Program.Instance instance = context.program().open()) {
                new Reader(context, instance, Readers.this, this).run();
                trace("Ended");
            } catch (Exception | Error e) {
                store.meters().add(Counter.TASKS_ABORTED, 1);
                trace("Aborted");
                if (!stopped) {
                    failureLog.failed(e);
                }
            } finally {
                thread.setContextClassLoader(loader);
                threads.remove(thread);
                leave();
            }
        }

        boolean isWanted() {
            synchronized (Readers.this) {
                return !stopped && running - leaving <= limit;
            }
        }

        /** Returns false if this reader is no longer wanted. */
        boolean beginSearch() {
            synchronized (Readers.this) {
                if (!isWanted()) {
                    retire();
                    return false;
                }
                setSearching(true);
                seenRings = rings;
                failureAtSearch = failureLog.failure();
                return true;
            }
        }

        void found() {
            synchronized (Readers.this) {
                setSearching(false);
            }
            grow();
        }

        /** A delivery has committed, or its failure has been dealt with. */
        void settled(boolean tookAny) {
            // Finding nothing shows no recovery if another reader may have had the failing message just then.
            if (tookAny || (running() == 1 && failureLog.failure().equals(failureAtSearch))) {
                failureLog.succeeded();
            }
        }

        /** Returns true if there has been news since the search began, so that it must be made again. */
        boolean foundNothing() {
            synchronized (Readers.this) {
                if (rings != seenRings) {
                    return true;
                }
                mayBeMore = false;
                retire();
                return false;
            }
        }

        private void retire() {
            setSearching(false);
            seated = false;
            leaving++;
        }

        // A reader that has failed starts no other: the next arrival or poll does. One that retired may have been in
        // the way of a newcomer.
        private void leave() {
            boolean retired;
            synchronized (Readers.this) {
                retired = !seated;
                leaving -= retired ? 1 : 0;
                setSearching(false);
                running--;
                Readers.this.notifyAll();
            }
            if (retired) {
                grow();
            }
        }

        private void setSearching(boolean now) {
            searching += (now ? 1 : 0) - (isSearching ? 1 : 0);
            isSearching = now;
        }
    }
}
