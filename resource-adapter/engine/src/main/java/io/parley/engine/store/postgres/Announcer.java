package io.parley.engine.store.postgres;

import io.parley.engine.store.Platform;
import io.parley.engine.store.Wakeups;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Tells the other servers of this one's commits, afterwards and from another connection. NOTIFY takes a lock on the
 * whole database cluster until its commit, which would make senders queue up behind each other's flushes.
 */
final class Announcer implements Wakeups.Relay {
    /** What is committed in this time shares one notice. */
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final Platform platform;
    private final String channel;
    private final UUID server;
    private final Set<Integer> queues = new HashSet<>();
    private long due = Notice.NEVER;
    private boolean sending;
    private volatile boolean wanted;

    Announcer(Platform platform, String channel, UUID server) {
        this.platform = platform;
        this.channel = channel;
        this.server = server;
    }

    /** Says whether anybody listens. */
    void setWanted(boolean isWanted) {
        wanted = isWanted;
    }

    @Override
    public void arrived(int queueId) {
        if (wanted) {
            note(() -> queues.add(queueId));
        }
    }

    @Override
    public void dueAt(long time) {
        if (wanted) {
            note(() -> due = Math.min(due, time));
        }
    }

    private void note(Runnable news) {
        synchronized (this) {
            news.run();
            if (sending) {
                return;
            }
            sending = true;
        }
        try {
            platform.workers().run("parley-notify", this::sendAll);
        } catch (RejectedExecutionException e) {
            giveUp();
        }
    }

    private void sendAll() {
        boolean finished = false;
        try {
            for (Notice notice = take(); notice != null; notice = take()) {
                send(notice);
                LockSupport.parkNanos(PAUSE_NANOS);
            }
            finished = true;
        } finally {
            if (!finished) {
                giveUp();
            }
        }
    }

    private void send(Notice notice) {
        try (Connection connection = platform.dataSource().getConnection()) {
            notice.send(connection, channel);
        } catch (SQLException e) {
            // The others' poll makes up for it, and background work reports an outage.
        }
    }

    private synchronized @Nullable Notice take() {
        sending = wanted && (!queues.isEmpty() || due != Notice.NEVER);
        Notice notice = sending ? new Notice(Notice.Kind.NEWS, server, due, Set.copyOf(queues)) : null;
        queues.clear();
        due = Notice.NEVER;
        return notice;
    }

    private synchronized void giveUp() {
        sending = false;
    }
}
