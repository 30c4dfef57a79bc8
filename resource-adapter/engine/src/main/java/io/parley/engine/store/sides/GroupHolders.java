package io.parley.engine.store.sides;

import io.parley.engine.model.ServerReport;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Which of this server's open transactions hold conversation groups, and since when. */
public final class GroupHolders {
    /** How many of a transaction's groups are remembered. */
    private static final int GROUPS = 20;

    private final Set<Holder> open = ConcurrentHashMap.newKeySet();
    private final Map<Thread, Long> timedOut = new ConcurrentHashMap<>();

    /** One transaction's entry. */
    public final class Holder {
        private final Thread thread = Thread.currentThread();
        private final long since;
        private final Map<UUID, Integer> queueByGroup = new LinkedHashMap<>(2);

        private Holder(long since) {
            this.since = since;
        }

        public synchronized void add(UUID groupId, int queueId) {
            if (queueByGroup.size() < GROUPS) {
                queueByGroup.put(groupId, queueId);
            }
        }

        public void close() {
            open.remove(this);
        }

        /** Its transaction was rolled back before it came to commit. From another thread, only a time-out does that. */
        public void rolledBack() {
            if (!Thread.currentThread().equals(thread)) {
                timedOut.keySet().removeIf(other -> !other.isAlive());
                timedOut.put(thread, since);
            }
        }

        private synchronized List<ServerReport.Hold> holds() {
            return queueByGroup.entrySet().stream()
                    .map(held -> new ServerReport.Hold(held.getValue(), held.getKey(), thread.getName(), since))
                    .toList();
        }
    }

    /** The groups of the transactions that have held one since this time or earlier, the longest first. */
    public List<ServerReport.Hold> since(long time) {
        return open.stream()
                .filter(holder -> holder.since <= time)
                .sorted(Comparator.comparingLong(holder -> holder.since))
                .flatMap(holder -> holder.holds().stream())
                .toList();
    }

    /** Since when a thread held groups in a transaction that has timed out, unless it has held others since. */
    public Optional<Long> timedOut(Thread thread) {
        return Optional.ofNullable(timedOut.get(thread));
    }

    public Holder open(long now) {
        if (!timedOut.isEmpty()) {
            timedOut.remove(Thread.currentThread());
        }
        var holder = new Holder(now);
        open.add(holder);
        return holder;
    }
}
