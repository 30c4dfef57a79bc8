package io.parley.engine.dialog.request;

import io.parley.BrokerException;
import io.parley.ReceivedMessage;
import io.parley.engine.store.Store;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * The requests of this server that wait for their replies. One thread keeps all their time-outs, without the database,
 * and exists only while any waits. Each stage is completed on a worker, so that its callbacks hold up nothing here.
 */
final class WaitingRequests {
    /** The clock can be moved, so the thread looks at it at least so often. */
    private static final long LONGEST_SLEEP_MILLIS = 1000;

    private record Waiter(UUID handle, long deadline, Duration timeout, CompletableFuture<ReceivedMessage> stage) {
        void timeOut() {
            stage.completeExceptionally(new TimeoutException("No reply came within " + timeout + " on dialog " + handle
                    + ". The request may still be handled; its reply then becomes a dead letter."));
        }
    }

    private final Store store;
    private final Map<UUID, Waiter> byHandle = new HashMap<>();
    private final NavigableSet<Waiter> byDeadline =
            new TreeSet<>(Comparator.comparingLong(Waiter::deadline).thenComparing(Waiter::handle));
    private boolean timing;

    WaitingRequests(Store store) {
        this.store = store;
    }

    synchronized CompletableFuture<ReceivedMessage> add(UUID handle, long deadline, Duration timeout) {
        if (!timing && store.settings().housekeeping()) {
            store.host().workers().runLong("parley-requests", this::keepTime);
            timing = true;
        }
        var waiter = new Waiter(handle, deadline, timeout, new CompletableFuture<>());
        byHandle.put(handle, waiter);
        byDeadline.add(waiter);
        notifyAll();
        return waiter.stage;
    }

    synchronized boolean includes(UUID handle) {
        return byHandle.containsKey(handle);
    }

    /** Returns whether anybody was still waiting. */
    boolean reply(UUID handle, ReceivedMessage reply) {
        return finish(handle, waiter -> waiter.stage.complete(reply));
    }

    /** Returns whether anybody was still waiting. */
    boolean fail(UUID handle, BrokerException failure) {
        return finish(handle, waiter -> waiter.stage.completeExceptionally(failure));
    }

    void timeOut(UUID handle) {
        finish(handle, Waiter::timeOut);
    }

    /** For a host that does the background work by hand, and expects it done when the call returns. */
    void timeOutOnThisThread() {
        overdue().forEach(handle -> remove(handle).ifPresent(Waiter::timeOut));
    }

    void failAll(BrokerException failure) {
        List<UUID> all;
        synchronized (this) {
            all = List.copyOf(byHandle.keySet());
        }
        all.forEach(handle -> remove(handle).ifPresent(waiter -> waiter.stage.completeExceptionally(failure)));
    }

    private boolean finish(UUID handle, Consumer<Waiter> outcome) {
        Optional<Waiter> waiting = remove(handle).filter(waiter -> !waiter.stage.isDone());
        waiting.ifPresent(waiter -> {
            try {
                store.host().workers().run("parley-reply", () -> outcome.accept(waiter));
            } catch (RejectedExecutionException e) {
                outcome.accept(waiter);
            }
        });
        return waiting.isPresent();
    }

    private synchronized Optional<Waiter> remove(UUID handle) {
        Optional<Waiter> waiter = Optional.ofNullable(byHandle.remove(handle));
        waiter.ifPresent(byDeadline::remove);
        if (byHandle.isEmpty()) {
            notifyAll();
        }
        return waiter;
    }

    private synchronized List<UUID> overdue() {
        long now = store.clock().millis();
        return byDeadline.stream()
                .takeWhile(waiter -> waiter.deadline <= now)
                .map(Waiter::handle)
                .toList();
    }

    private void keepTime() {
        while (awaitDeadline()) {
            overdue().forEach(this::timeOut);
        }
    }

    /** Returns false if there is none to keep any more. */
    private synchronized boolean awaitDeadline() {
        try {
            while (!byDeadline.isEmpty()) {
                long left = byDeadline.first().deadline - store.clock().millis();
                if (left <= 0) {
                    return true;
                }
                wait(Math.min(left, LONGEST_SLEEP_MILLIS));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        timing = false;
        return false;
    }
}
