package io.parley.engine.store.cluster;

import io.parley.engine.model.FailureLog;
import io.parley.engine.store.Backend;
import io.parley.engine.store.Store;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** What all relays share: a thread that listens for the other servers, from the broker's start to its stop. */
public abstract class ListeningRelay implements Backend.Relay {
    private static final int STOP_SECONDS = 5;

    protected final Store store;
    protected final UUID server = UUID.randomUUID();
    protected final Peers peers;
    protected final FailureLog failureLog = new FailureLog("listening for other servers");
    private final Announcer announcer;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Semaphore running = new Semaphore(1);

    protected ListeningRelay(Store store, Duration betweenNotices) {
        this.store = store;
        this.announcer = new Announcer(store, server, betweenNotices, this::announce);
        this.peers = new Peers(server, store.wakeups(), store.dispatcher(), announcer);
    }

    /** Tells the other servers of this one's commits. */
    protected abstract void announce(Notice notice);

    /** Returns when the relay is closing, or cannot listen at all. */
    protected abstract void listenUntilClosed() throws InterruptedException;

    protected final boolean isOpen() {
        return closing.getCount() > 0;
    }

    /** Waits so long, or returns false as soon as the relay is closing. */
    protected final boolean pause(Duration time) throws InterruptedException {
        return !closing.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public final void start() {
        store.wakeups().relayTo(announcer);
        store.host().workers().runLong("parley-listener", this::run);
    }

    @Override
    public final void close() {
        closing.countDown();
        try {
            if (running.tryAcquire(STOP_SECONDS, TimeUnit.SECONDS)) {
                running.release();
            } else {
                // It is waiting for the pool or the network, and ends when they answer.
                announcer.setWanted(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        running.acquireUninterruptibly();
        try {
            if (isOpen()) {
                listenUntilClosed();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            peers.forgetAll();
            running.release();
        }
    }
}
