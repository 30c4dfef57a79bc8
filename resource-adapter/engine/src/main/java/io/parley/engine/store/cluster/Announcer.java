package io.parley.engine.store.cluster;

import io.parley.BrokerException;
import io.parley.engine.store.Store;
import io.parley.engine.store.Wakeups;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells the other servers of this one's commits, afterwards and from another connection. Within its transaction a
 * sender would queue up behind the others: NOTIFY takes a lock on the whole database cluster until its commit.
 */
public final class Announcer implements Wakeups.Relay {
    private final Store store;
    private final UUID server;
    private final Duration pause;
    private final Consumer<Notice> sender;
    private final Set<Integer> queues = new HashSet<>();
    private long due = Notice.NEVER;
    private boolean sending;
    private volatile boolean wanted;

    /** @param pause what is committed in this time shares one notice */
    public Announcer(Store store, UUID server, Duration pause, Consumer<Notice> sender) {
        this.store = store;
        this.server = server;
        this.pause = pause;
        this.sender = sender;
    }

    /** Says whether anybody listens. */
    public void setWanted(boolean isWanted) {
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
            store.host().workers().run("parley-notify", this::sendAll);
        } catch (RejectedExecutionException e) {
            giveUp();
        }
    }

    private void sendAll() {
        boolean finished = false;
        try {
            for (Notice notice = take(); notice != null; notice = take()) {
                send(notice);
                LockSupport.parkNanos(pause.toNanos());
            }
            finished = true;
        } finally {
            if (!finished) {
                giveUp();
            }
        }
    }

    private void send(Notice notice) {
        try {
            sender.accept(notice);
        } catch (BrokerException e) {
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
