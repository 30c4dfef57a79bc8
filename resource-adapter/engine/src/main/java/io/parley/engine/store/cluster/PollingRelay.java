package io.parley.engine.store.cluster;

import io.parley.BrokerException;
import io.parley.engine.model.FailureLog;
import io.parley.engine.store.Backend;
import io.parley.engine.store.Store;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Carries wake-ups through a table, for a database that cannot notify. It holds no connection between its looks. */
public final class PollingRelay implements Backend.Relay {
    // Together with the statements, these keep a wake-up within 250 ms.
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(125);
    private static final Duration BETWEEN_NOTICES = Duration.ofMillis(25);
    private static final int STOP_SECONDS = 5;

    private final Store store;
    private final UUID server = UUID.randomUUID();
    private final NoticeTable table;
    private final Announcer announcer;
    private final Peers peers;
    private final FailureLog failureLog = new FailureLog("listening for other servers");
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Semaphore running = new Semaphore(1);
    private boolean greeted;
    private long beatAt;

    public PollingRelay(Store store) {
        this.store = store;
        this.table = new NoticeTable(store, server);
        this.announcer = new Announcer(store, server, BETWEEN_NOTICES, table::post);
        this.peers = new Peers(server, store.wakeups(), store.dispatcher(), announcer);
    }

    @Override
    public void start() {
        store.wakeups().relayTo(announcer);
        store.host().workers().runLong("parley-listener", this::loop);
    }

    @Override
    public void close() {
        closing.countDown();
        try {
            if (!running.tryAcquire(STOP_SECONDS, TimeUnit.SECONDS)) {
                // It is waiting for the pool or the network, and ends when they answer.
                announcer.setWanted(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void loop() {
        if (!running.tryAcquire()) {
            return;
        }
        try {
            do {
                look();
            } while (!closing.await(BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS));
            table.post(Notice.of(Notice.Kind.BYE, server));
        } catch (BrokerException e) {
            // The datasource has gone first. The others forget a server that is silent.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            peers.forgetAll();
            running.release();
        }
    }

    private void look() {
        try {
            if (!greeted) {
                table.deleteOld();
            }
            if (!greeted || System.nanoTime() - beatAt > Peers.HEARTBEAT.toNanos()) {
                table.post(Notice.of(greeted ? Notice.Kind.HERE : Notice.Kind.HELLO, server));
                greeted = true;
                beatAt = System.nanoTime();
            }
            boolean missedNews = false;
            for (Notice notice : table.read()) {
                missedNews |= peers.heard(notice);
            }
            peers.forgetTheSilent();
            if (missedNews) {
                table.post(Notice.lookAtEverything(server));
            }
            failureLog.succeeded();
        } catch (RuntimeException e) {
            if (closing.getCount() > 0) {
                failureLog.failed(e);
            }
        }
    }
}
