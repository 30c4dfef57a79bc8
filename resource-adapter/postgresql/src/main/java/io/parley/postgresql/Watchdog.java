package io.parley.postgresql;

import static java.util.stream.Collectors.groupingBy;

import io.parley.postgresql.WatchedSocket.Wait;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a pool's connections are waiting for with what PostgreSQL's sessions are doing. No time limit could
 * do that job, since a statement, a lock wait or a handler may rightly take minutes. It acts only on what two looks in a
 * row have shown, so an answer that is on its way, or a database that has just been frozen itself, misleads nobody.
 */
final class Watchdog {
    /** The least for the watchdog's own connection, however quick the pace. */
    private static final Duration OWN_CONNECTION_PATIENCE = Duration.ofSeconds(10);

    /** A session to end. Its process number alone could have been used again. */
    private record Abandoned(int pid, SessionLabel label) {}

    private final String owner = UUID.randomUUID().toString().substring(24);
    private final AtomicLong numbers = new AtomicLong();
    private final Map<SessionLabel, WatchedConnection> connections = new ConcurrentHashMap<>();
    private final Duration pace;
    private final Duration answerLimit;
    private final Duration loginLimit;
    private final Duration serverLimit;

    /** The last that worked, since a password can change. */
    private volatile @Nullable LoginSettings address;

    private volatile boolean direct;
    private volatile long lookedAt = System.nanoTime();
    private boolean running;

    // Only the watchdog's thread uses these.
    private @Nullable WatchdogConnection ownConnection;
    private Set<Object> seenBefore = Set.of();
    private boolean complained;

    Watchdog(Duration pace) {
        this.pace = pace;
        this.answerLimit = pace.multipliedBy(2);
        this.loginLimit = OWN_CONNECTION_PATIENCE.plus(answerLimit);
        this.serverLimit = pace.multipliedBy(6);
    }

    Connection connect(LoginSettings to) throws SQLException {
        var watched = new WatchedConnection(newLabel());
        add(watched);
        Connection opened = watched.open(to);
        direct = watched.isDirect();
        address = to;
        return opened;
    }

    private SessionLabel newLabel() {
        return new SessionLabel(owner, numbers.incrementAndGet());
    }

    private synchronized void add(WatchedConnection watched) {
        connections.put(watched.label(), watched);
        if (!running) {
            lookedAt = System.nanoTime();
            start("parley-watchdog", this::watch);
            running = true;
        }
    }

    private void watch() {
        Thread watcher = Thread.currentThread();
        start("parley-pulse", () -> beat(watcher));
        for (rest(); isNeeded(); rest()) {
            look();
        }
    }

    /** What must go on while a look waits for the network or a pooler. */
    private void beat(Thread watcher) {
        while (watcher.isAlive()) {
            rest();
            giveUpSilentLogins();
            if (!direct || System.nanoTime() - lookedAt > answerLimit.toNanos()) {
                start("parley-ping", this::showLife);
            }
        }
    }

    private void rest() {
        try {
            Thread.sleep(pace.toMillis());
        } catch (InterruptedException e) {
            // The thread is nobody else's to stop. It ends with the pool's last connection.
        }
    }

    private synchronized boolean isNeeded() {
        connections.values().removeIf(WatchedConnection::isClosed);
        running = !connections.isEmpty() || !seenBefore.isEmpty();
        if (!running) {
            closeOwnConnection();
        }
        return running;
    }

    private void giveUpSilentLogins() {
        for (WatchedConnection watched : connections.values()) {
            if (watched.isLoggingIn()
                    && watched.currentWait()
                            .filter(wait -> wait.exceeds(loginLimit))
                            .isPresent()) {
                watched.giveUp();
            }
        }
    }

    /** Other servers see this one's life by its looks. Where they cannot, a resting transaction must show it. */
    private void showLife() {
        for (WatchedConnection watched : connections.values()) {
            if (watched.pingIfResting(pace.dividedBy(2))) {
                return;
            }
        }
    }

    private void look() {
        LoginSettings known = address;
        if (known == null) {
            return;
        }
        Set<Object> seen = new HashSet<>();
        try {
            if (ownConnection == null) {
                ownConnection = new WatchdogConnection(known, newLabel(), direct, OWN_CONNECTION_PATIENCE);
            }
            Map<WatchedConnection, Wait> overdue = overdue();
            List<LabelledSession> sessions = ownConnection.sessions();
            giveUpSilentConnections(overdue, sessions, seen);
            endAbandonedSessions(ownConnection, sessions, seen);
            seenBefore = seen;
            lookedAt = System.nanoTime();
        } catch (SQLException | RuntimeException e) {
            closeOwnConnection();
            seenBefore = Set.of();
            // An outage is reported by those who need the database.
            if (!(e instanceof SQLException failure && isOutage(failure))) {
                complain(String.valueOf(e.getMessage()));
            }
        }
    }

    private Map<WatchedConnection, Wait> overdue() {
        Map<WatchedConnection, Wait> overdue = new HashMap<>();
        for (WatchedConnection watched : connections.values()) {
            watched.currentWait()
                    .filter(wait -> wait.exceeds(answerLimit) && watched.hasItsLabel() && wait.isForAnswer())
                    .ifPresent(wait -> overdue.put(watched, wait));
        }
        return overdue;
    }

    /** A connection is silent if it waits for PostgreSQL, and no session there is working for it. */
    private void giveUpSilentConnections(
            Map<WatchedConnection, Wait> overdue, List<LabelledSession> sessions, Set<Object> seen) {
        overdue.forEach((watched, wait) -> {
            boolean served = sessions.stream()
                    .anyMatch(session -> session.label().equals(watched.label()) && !session.awaitsClient());
            if (!served
                    && isSeenAgain(wait, seen)
                    && watched.currentWait().filter(wait::equals).isPresent()) {
                WatchLog.CONNECTION_SILENT.log(watched.label());
                watched.giveUp();
            }
        });
    }

    private void endAbandonedSessions(WatchdogConnection own, List<LabelledSession> sessions, Set<Object> seen)
            throws SQLException {
        for (List<LabelledSession> ofOnePool : sessions.stream()
                .collect(groupingBy(session -> session.label().owner()))
                .values()) {
            boolean ours = ofOnePool.get(0).label().owner().equals(owner);
            boolean silent = !ours && isSilent(ofOnePool);
            for (LabelledSession session : ofOnePool) {
                boolean abandoned = ours ? isLeftOver(session, own) : silent && session.inTransaction();
                if (abandoned && isSeenAgain(new Abandoned(session.pid(), session.label()), seen)) {
                    end(own, session, ours ? "its connection is gone" : "its server has gone silent");
                }
            }
        }
    }

    /** Behind a pooler, a session outside a transaction is the pooler's, whatever name it was last given. */
    private boolean isLeftOver(LabelledSession session, WatchdogConnection own) {
        return !connections.containsKey(session.label())
                && !session.label().equals(own.label())
                && (direct || session.inTransaction());
    }

    /** Whether a server has asked nothing for long, although it has a session on which a live one would have. */
    private boolean isSilent(Collection<LabelledSession> sessions) {
        return sessions.stream().allMatch(session -> session.sinceRequest().compareTo(serverLimit) > 0)
                && sessions.stream()
                        .anyMatch(
                                session -> session.awaitsClient() && (session.isWatchdog() || session.inTransaction()));
    }

    private boolean isSeenAgain(Object finding, Set<Object> seen) {
        seen.add(finding);
        return seenBefore.contains(finding);
    }

    private void end(WatchdogConnection own, LabelledSession session, String reason) throws SQLException {
        try {
            own.end(session);
            if (session.inTransaction()) {
                WatchLog.SESSION_ENDED.log(session.pid(), session.label(), reason);
            }
        } catch (SQLException e) {
            if (isOutage(e)) {
                throw e;
            }
            complain("session " + session.pid() + " should be ended, since " + reason + ", but " + e.getMessage());
        }
    }

    private static boolean isOutage(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("08...|57P..");
    }

    private void complain(String cause) {
        if (!complained) {
            complained = true;
            WatchLog.CANNOT_WATCH.log(cause);
        }
    }

    private void closeOwnConnection() {
        if (ownConnection != null) {
            ownConnection.close();
            ownConnection = null;
        }
    }

    /** The thread keeps nothing of the caller's, who may belong to an application that is later undeployed. */
    private static void start(String name, Runnable work) {
        var thread = new Thread(null, work, name, 0, false);
        thread.setContextClassLoader(Watchdog.class.getClassLoader());
        thread.setDaemon(true);
        thread.start();
    }
}
