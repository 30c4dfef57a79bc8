package io.parley.engine.activation.background;

import io.parley.engine.model.FailureLog;
import io.parley.engine.store.PendingWork;
import io.parley.engine.store.Store;
import io.parley.engine.store.Wakeups;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The engine's background work. One thread takes a small step of each chore in turn, and so needs one connection. If a
 * step does not return, that thread is left to it, and another goes on with the other chores.
 */
public final class Housekeeper implements AutoCloseable {
    /** How long the other chores wait for a step. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final Duration HUNG_AFTER = Duration.ofSeconds(30);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(60);

    /** Work that is done at every poll, and when the definitions change or a message falls due. */
    public interface Chore {
        /** Takes one small step, in transactions of its own. Returns whether another can follow at once. */
        boolean step();

        /** What earlier steps passed over may have changed, so a walk should start again and go all the way. */
        default void rewind() {}
    }

    /**
     * A chore that is not getting done.
     *
     * @param since when it began to fail or hang, by the broker's clock
     * @param hung whether its step has not returned, rather than thrown
     * @param cause what its last step threw, or where the hung one is waiting
     */
    public record Setback(String chore, long since, boolean hung, String cause) {}

    private final Store store;
    private final Duration hungAfter;
    private final List<BackgroundTask> chores = new CopyOnWriteArrayList<>();
    private final Set<BackgroundTask> due = new LinkedHashSet<>();
    private final Set<BackgroundTask> underWay = new HashSet<>();
    private final FailureLog starting = new FailureLog("starting a thread for background work");

    /** Stands for the thread whose turn it is to take steps, if any. */
    private @Nullable Object turn;

    private long turnEnds;
    private long alarm = Long.MAX_VALUE;
    private boolean definitionsChanged = true;
    private volatile DueWork outlook;
    private volatile boolean closed;

    public Housekeeper(Store store) {
        this(store, HUNG_AFTER);
    }

    public Housekeeper(Store store, Duration hungAfter) {
        this.store = store;
        this.hungAfter = hungAfter;
        this.outlook = new DueWork(store);
    }

    /** The name completes "Background work (...)" in the log. */
    public void add(String name, Chore chore) {
        chores.add(new BackgroundTask(name, chore, store.clock()));
    }

    /** The same for a chore that is passed over in a round that has no such work. */
    public void add(String name, PendingWork work, Chore chore) {
        add(name, new ConditionalChore(chore, () -> outlook.includes(work)));
    }

    public void start() {
        store.wakeups().onDueTime(this::wakeAt);
        store.wakeups().listen(rung -> {
            if (rung == Wakeups.DEFINITIONS) {
                synchronized (this) {
                    definitionsChanged = true;
                    notifyAll();
                }
            }
        });
        store.host().workers().runLong("parley-housekeeper", this::schedule);
    }

    /** Asks for a round at this time of the broker's clock, if none comes sooner. */
    public synchronized void wakeAt(long time) {
        if (time < alarm) {
            alarm = time;
            notifyAll();
        }
    }

    /** The chores whose last step failed, or whose step has hung. It never waits for the database. */
    public List<Setback> setbacks() {
        return chores.stream().flatMap(chore -> chore.setback().stream()).toList();
    }

    /** Does all that is due, on the caller's thread and outside any transaction, and throws what fails. */
    public void runAll() {
        // Twice, since one chore can make work for an earlier one.
        for (int pass = 0; pass < 2; pass++) {
            chores.forEach(BackgroundTask::finish);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        chores.forEach(BackgroundTask::retire);
        notifyAll();
        long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        try {
            while (!underWay.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Decides what is due and who does it. It runs no chore, so it cannot hang. */
    private synchronized void schedule() {
        long nextPoll = System.nanoTime();
        try {
            while (!closed) {
                if (definitionsChanged || nanosUntilRound(nextPoll) <= 0) {
                    beginRound();
                    nextPoll =
                            System.nanoTime() + store.settings().pollInterval().toNanos();
                }
                if (nextDue().isPresent() && (turn == null || System.nanoTime() - turnEnds >= 0)) {
                    passTurn();
                }
                underWay.forEach(chore -> chore.noteIfHung(hungAfter));
                TimeUnit.NANOSECONDS.timedWait(this, Math.min(nanosUntilRound(nextPoll), PATIENCE_NANOS / 2));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private long nanosUntilRound(long nextPoll) {
        return Math.min(
                nextPoll - System.nanoTime(),
                TimeUnit.MILLISECONDS.toNanos(alarm - store.clock().millis()));
    }

    private void beginRound() {
        if (definitionsChanged) {
            chores.forEach(BackgroundTask::rewindBeforeNextStep);
        }
        definitionsChanged = false;
        alarm = Long.MAX_VALUE;
        outlook = new DueWork(store);
        due.addAll(chores);
    }

    private void passTurn() {
        var next = new Object();
        try {
            store.host().workers().runLong("parley-chores", () -> takeSteps(next));
            turn = next;
            turnEnds = System.nanoTime() + PATIENCE_NANOS;
            starting.succeeded();
        } catch (RejectedExecutionException e) {
            starting.failed(e);
        }
    }

    private void takeSteps(Object ownTurn) {
        for (BackgroundTask chore = take(ownTurn); chore != null; chore = take(ownTurn)) {
            boolean more = false;
            try {
                more = chore.step();
            } finally {
                giveBack(chore, more);
            }
        }
    }

    private synchronized @Nullable BackgroundTask take(Object ownTurn) {
        if (closed || (turn != null && !turn.equals(ownTurn))) {
            return null;
        }
        BackgroundTask chore = nextDue().orElse(null);
        turn = chore == null ? null : ownTurn;
        if (chore != null) {
            due.remove(chore);
            underWay.add(chore);
            turnEnds = System.nanoTime() + PATIENCE_NANOS;
        }
        return chore;
    }

    private synchronized void giveBack(BackgroundTask chore, boolean more) {
        underWay.remove(chore);
        if (more) {
            due.add(chore);
        }
        if (closed) {
            notifyAll();
        }
    }

    private Optional<BackgroundTask> nextDue() {
        return due.stream().filter(chore -> !underWay.contains(chore)).findFirst();
    }
}
