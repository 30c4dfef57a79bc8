package io.parley.engine.store.cluster;

import io.parley.engine.store.Wakeups;
import io.parley.engine.store.dispatch.Dispatcher;
import io.parley.engine.store.dispatch.GroupShare;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** The other servers that listen, as their notices show, and what this one does about each notice. */
public final class Peers {
    public static final Duration HEARTBEAT = Duration.ofSeconds(10);

    static final Duration SILENCE = HEARTBEAT.multipliedBy(3);

    private final UUID own;
    private final Wakeups wakeups;
    private final Dispatcher dispatcher;
    private final Announcer announcer;
    private final Map<UUID, Long> heardAt = new HashMap<>();

    public Peers(UUID own, Wakeups wakeups, Dispatcher dispatcher, Announcer announcer) {
        this.own = own;
        this.wakeups = wakeups;
        this.dispatcher = dispatcher;
        this.announcer = announcer;
    }

    /** Returns whether the sender has missed some of this server's news, and must be told to look at everything. */
    public boolean heard(Notice notice) {
        if (notice.server().equals(own)) {
            return false;
        }
        if (notice.kind() == Notice.Kind.BYE) {
            heardAt.remove(notice.server());
            return false;
        }
        boolean stranger = heardAt.put(notice.server(), System.nanoTime()) == null;
        announcer.setWanted(true);
        for (int queueId : notice.queues()) {
            dispatcher.lookAgain(queueId);
            wakeups.bell(queueId).ring();
        }
        if (notice.due() != Notice.NEVER) {
            wakeups.lookAt(notice.due());
        }
        return stranger || notice.kind() == Notice.Kind.HELLO;
    }

    public void forgetTheSilent() {
        long now = System.nanoTime();
        heardAt.values().removeIf(time -> now - time > SILENCE.toNanos());
        announcer.setWanted(!heardAt.isEmpty());
        int rank = (int) heardAt.keySet().stream()
                .filter(other -> other.compareTo(own) < 0)
                .count();
        dispatcher.setShare(new GroupShare(rank, heardAt.size() + 1));
    }

    public void forgetAll() {
        heardAt.clear();
        forgetTheSilent();
    }
}
