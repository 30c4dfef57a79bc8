package io.parley.engine.store.postgres;

import io.parley.engine.model.BackOff;
import io.parley.engine.model.FailureLog;
import io.parley.engine.model.Log;
import io.parley.engine.store.Backend;
import io.parley.engine.store.Store;
import io.parley.engine.store.cluster.Announcer;
import io.parley.engine.store.cluster.Notice;
import io.parley.engine.store.cluster.Peers;
import io.parley.engine.store.jdbc.MeteredPool;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Carries wake-ups between the servers of one PostgreSQL. Without it they are slower by a poll, and as correct. */
final class WakeupRelay implements Backend.Relay {
    private static final int TICK_MILLIS = 100;
    private static final Duration BETWEEN_NOTICES = Duration.ofMillis(5);
    private static final int SMALLEST_POOL = 5;
    private static final long STARVED_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final BackOff REST = new BackOff(Duration.ofSeconds(5), Duration.ofMinutes(11));
    private static final int STOP_SECONDS = 5;

    private final Store store;
    private final IntSupplier poolSize;
    private final String channel;
    private final UUID server = UUID.randomUUID();
    private final Announcer announcer;
    private final Peers peers;
    private final FailureLog failureLog = new FailureLog("listening for other servers");
    private final CountDownLatch closing = new CountDownLatch(1);
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean started;
    private boolean wasListening;
    private int rests;

    WakeupRelay(Store store, IntSupplier poolSize) {
        this.store = store;
        this.poolSize = poolSize;
        this.channel = store.settings().schema() + "_wakeups";
        this.announcer = new Announcer(store, server, BETWEEN_NOTICES, this::announce);
        this.peers = new Peers(server, store.wakeups(), store.dispatcher(), announcer);
    }

    @Override
    public void start() {
        store.wakeups().relayTo(announcer);
        store.host().workers().runLong("parley-listener", this::loop);
        started = true;
    }

    @Override
    public void close() {
        closing.countDown();
        try {
            if (started && !ended.await(STOP_SECONDS, TimeUnit.SECONDS)) {
                // It is waiting for the pool or the network, and ends when they answer.
                announcer.setWanted(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void announce(Notice notice) {
        store.directly(
                "The other servers could not be notified",
                db -> db.exists(ListenConnection.NOTIFY, channel, notice.payload()));
    }

    private void loop() {
        try {
            Optional<Duration> rest = listen();
            while (rest.isPresent() && !closing.await(rest.get().toMillis(), TimeUnit.MILLISECONDS)) {
                rest = listen();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            peers.forgetAll();
            ended.countDown();
        }
    }

    /** Listens on one connection for as long as it can. Returns when to try again, if at all. */
    private Optional<Duration> listen() {
        if (poolIsTooSmall()) {
            return pollOnly("the pool has fewer than " + SMALLEST_POOL + " connections, so none can be spared");
        }
        wasListening = false;
        try (Connection pooled = store.pool().getConnection();
                var connection = new ListenConnection(pooled, channel)) {
            if (connection.isBehindPooler()) {
                return pollOnly("a pooler such as PgBouncer stands in front of PostgreSQL");
            }
            connection.listen();
            connection.send(Notice.of(Notice.Kind.HELLO, server));
            wasListening = true;
            failureLog.succeeded();
            relay(connection);
            connection.send(Notice.of(Notice.Kind.BYE, server));
            peers.forgetAll();
            return Optional.of(Duration.ofMillis(REST.millis(rests++)));
        } catch (ReflectiveOperationException e) {
            return pollOnly("the JDBC driver is not PostgreSQL's own (" + e + ")");
        } catch (SQLException | RuntimeException e) {
            // One lost connection is no news, and is how a server's shutdown looks from here.
            if (!wasListening && closing.getCount() > 0) {
                failureLog.failed(e);
            }
            return Optional.of(AFTER_FAILURE);
        }
    }

    /** Returns at the close, or when others need the connection more. */
    private void relay(ListenConnection connection) throws SQLException, ReflectiveOperationException {
        MeteredPool pool = store.pool();
        long answered = pool.answered();
        long since = System.nanoTime();
        long fedAt = since;
        long beatAt = since;
        while (closing.getCount() > 0) {
            boolean greet = false;
            for (Notice notice : connection.receive(TICK_MILLIS)) {
                greet |= peers.heard(notice);
            }
            peers.forgetTheSilent();
            if (greet) {
                connection.send(Notice.lookAtEverything(server));
            }
            long now = System.nanoTime();
            if (!pool.areWaiting() || pool.answered() != answered) {
                answered = pool.answered();
                fedAt = now;
            } else if (now - fedAt > STARVED_NANOS) {
                return;
            }
            if (now - beatAt > Peers.HEARTBEAT.toNanos()) {
                if (poolIsTooSmall()) {
                    return;
                }
                beatAt = now;
                rests = now - since > TimeUnit.MINUTES.toNanos(10) ? 0 : rests;
                connection.send(Notice.of(Notice.Kind.HERE, server));
            }
        }
    }

    private boolean poolIsTooSmall() {
        int size = poolSize.getAsInt();
        return size > 0 && size < SMALLEST_POOL;
    }

    private static Optional<Duration> pollOnly(String reason) {
        Log.POLL_ONLY.log(reason);
        return Optional.empty();
    }
}
