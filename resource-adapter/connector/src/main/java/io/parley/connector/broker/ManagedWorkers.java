package io.parley.connector.broker;

import io.parley.engine.host.DaemonThreads;
import io.parley.engine.host.Workers;
import jakarta.resource.spi.work.HintsContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkContextProvider;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The engine's threads, from the work manager of the oldest adapter instance that is still running. */
final class ManagedWorkers implements Workers {
    // WildFly queues 50 tasks and then blocks the submitter, which may be an application in the middle of its commit.
    static final int MAX_WAITING = 32;

    private static final int STOP_SECONDS = 2;

    private final List<WorkManager> managers = new CopyOnWriteArrayList<>();
    private final Semaphore shortSlots = new Semaphore(MAX_WAITING);
    private final Semaphore longSlots = new Semaphore(MAX_WAITING);
    /** Each task holds a permit from its scheduling to its end. */
    private final Semaphore underWay = new Semaphore(Integer.MAX_VALUE);

    private final @Nullable DaemonThreads ownThreads;

    /** @param ownThreads those to use in the work manager's place, if any */
    ManagedWorkers(@Nullable DaemonThreads ownThreads) {
        this.ownThreads = ownThreads;
    }

    void add(WorkManager manager) {
        managers.add(manager);
    }

    /** The last waits for the tasks to end, since WildFly logs an error for one that outlives its thread pool. */
    void remove(WorkManager manager) {
        managers.remove(manager);
        if (managers.isEmpty() && ownThreads != null) {
            ownThreads.close();
        }
        try {
            if (managers.isEmpty() && underWay.tryAcquire(Integer.MAX_VALUE, STOP_SECONDS, TimeUnit.SECONDS)) {
                underWay.release(Integer.MAX_VALUE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    int workManagers() {
        return managers.size();
    }

    @Override
    public void run(String name, Runnable task) {
        schedule(new Task(name, false, task, shortSlots, underWay));
    }

    @Override
    public void runLong(String name, Runnable task) {
        schedule(new Task(name, true, task, longSlots, underWay));
    }

    private void schedule(Task task) {
        WorkManager manager = managers.stream()
                .findFirst()
                .orElseThrow(() -> new RejectedExecutionException("The adapter has stopped"));
        if (!task.slots().tryAcquire()) {
            throw new RejectedExecutionException("The server's work manager has no free thread for " + task.name());
        }
        underWay.acquireUninterruptibly();
        try {
            if (ownThreads == null) {
                manager.scheduleWork(task);
            } else {
                ownThreads.runLong(task.name(), task);
            }
        } catch (WorkException | RuntimeException e) {
            underWay.release();
            task.slots().release();
            throw new RejectedExecutionException("The server's work manager refused " + task.name() + ": " + e, e);
        }
    }

    private record Task(String name, boolean longRunning, Runnable action, Semaphore slots, Semaphore underWay)
            implements Work, WorkContextProvider {
        @Override
        public void run() {
            slots.release();
            Thread thread = Thread.currentThread();
            String poolName = thread.getName();
            ClassLoader poolLoader = thread.getContextClassLoader();
            thread.setName(name);
            thread.setContextClassLoader(Task.class.getClassLoader());
            try {
                action.run();
            } catch (RuntimeException | Error e) {
                AdapterLog.workFailed(name, e);
            } finally {
                thread.setContextClassLoader(poolLoader);
                thread.setName(poolName);
                underWay.release();
            }
        }

        /** Tasks end when the adapter's stop closes the engine. An interrupt would cost Derby its connection. */
        @Override
        public void release() {}

        @Override
        public List<WorkContext> getWorkContexts() {
            var hints = new HintsContext();
            // It has no hint of its name, for which Payara would log four lines.
            hints.setHint(HintsContext.LONGRUNNING_HINT, longRunning);
            return List.of(hints);
        }
    }
}
