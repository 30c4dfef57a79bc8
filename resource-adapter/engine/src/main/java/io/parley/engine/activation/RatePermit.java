package io.parley.engine.activation;

import io.parley.RetryLater;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.store.Store;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One reader's leave to call a handler. On a queue without a MAX_RATE it always has that, at no cost. */
final class RatePermit implements AutoCloseable {
    private final ReaderContext context;
    private final Store store;
    private final FirstCalls firstCalls;
    private @Nullable RateLimit limit;
    private RateLimit.@Nullable Permit permit;

    /** That of a cold call, which counts as made when it has ended. */
    private RateLimit.@Nullable Permit ofColdCall;

    RatePermit(ReaderContext context, FirstCalls firstCalls) {
        this.firstCalls = firstCalls;
        this.context = context;
        this.store = context.dialogs().store();
    }

    /** Call it outside a transaction, before each delivery. Returns false if the rate allows none now. */
    boolean obtain() {
        Catalog catalog = store.catalog();
        Queue queue = context.queue(catalog).orElse(null);
        Rate rate = queue == null ? null : queue.maxRate().orElse(null);
        giveBack();
        if (queue == null || rate == null) {
            return true;
        }
        limit = context.rateLimits().apply(catalog.id(queue.key()));
        permit = limit.take(rate).orElse(null);
        return permit != null && awaitTime(permit.from());
    }

    /** Whether a message may be taken from the queue as it is now defined. */
    boolean covers(Queue queue) {
        return queue.maxRate()
                .map(rate -> permit != null && permit.rate().equals(rate))
                .orElse(true);
    }

    /** The handler is about to be called. Throws if it has become too late for that. */
    void spend() {
        if (permit != null && limit != null) {
            long now = store.clock().millis();
            if (now > permit.until()) {
                throw new RetryLater(Duration.ZERO);
            }
            if (firstCalls.callBegins(now)) {
                ofColdCall = permit;
            } else {
                limit.used(permit, now);
            }
            permit = null;
        }
    }

    @Override
    public void close() {
        giveBack();
        if (limit != null) {
            limit.report();
        }
    }

    private void giveBack() {
        if (ofColdCall != null && limit != null) {
            limit.used(ofColdCall, Math.min(store.clock().millis(), ofColdCall.until()));
            firstCalls.callHasEnded();
            ofColdCall = null;
        }
        if (permit != null && limit != null) {
            limit.giveBack(permit);
            permit = null;
        }
    }

    private boolean awaitTime(long time) {
        long left = time - store.clock().millis();
        if (left > 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(left + 1));
        }
        if (store.clock().millis() < time) {
            store.wakeups().lookAt(time);
            return false;
        }
        return true;
    }
}
