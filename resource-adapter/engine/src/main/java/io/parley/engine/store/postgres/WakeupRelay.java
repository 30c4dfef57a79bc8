package io.parley.engine.store.postgres;

import io.parley.engine.model.BackOff;
import io.parley.engine.model.Log;
import io.parley.engine.store.Store;
import io.parley.engine.store.cluster.ListeningRelay;
import io.parley.engine.store.cluster.Notice;
import io.parley.engine.store.cluster.Peers;
import io.parley.engine.store.jdbc.MeteredPool;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Carries wake-ups between the servers of one PostgreSQL. Without it they are slower by a poll, and as correct. */
final class WakeupRelay extends ListeningRelay {
    private static final int TICK_MILLIS = 100;
    private static final Duration BETWEEN_NOTICES = Duration.ofMillis(5);
    private static final int SMALLEST_POOL = 5;
    private static final long STARVED_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final BackOff REST = new BackOff(Duration.ofSeconds(5), Duration.ofMinutes(11));

    private final IntSupplier poolSize;
    private final String channel;
    private boolean wasListening;
    private int rests;

    WakeupRelay(Store store, IntSupplier poolSize) {
        super(store, BETWEEN_NOTICES);
        this.poolSize = poolSize;
        this.channel = store.settings().schema() + "_wakeups";
    }

    @Override
    protected void announce(Notice notice) {
        store.directly(
                "The other servers could not be notified",
                db -> db.exists(ListenConnection.NOTIFY, channel, notice.payload()));
    }

    @Override
    protected void listenUntilClosed() throws InterruptedException {
        Optional<Duration> rest = listen();
        while (rest.isPresent() && pause(rest.get())) {
            rest = listen();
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
            if (!wasListening && isOpen()) {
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
        while (isOpen()) {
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
