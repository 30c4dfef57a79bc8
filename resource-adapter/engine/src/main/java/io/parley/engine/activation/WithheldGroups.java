package io.parley.engine.activation;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The groups that this server's receivers leave alone although they may be unlocked: from a rollback until the failure
 * has been recorded, and for as long as a handler runs on after its transaction has timed out.
 */
public final class WithheldGroups {
    /** How long a RECEIVE waits for a failure to be recorded. Its own transaction may be what holds that up. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Map<UUID, Object> byReader = new ConcurrentHashMap<>();
    private final Map<Object, Set<UUID>> recording = new ConcurrentHashMap<>();

    /** A reader has claimed the group. Returns false if it should not have. */
    boolean add(UUID group, Object reader) {
        return byReader.computeIfAbsent(group, any -> reader) == reader
                && recording.values().stream().noneMatch(groups -> groups.contains(group));
    }

    void remove(Collection<UUID> groups, Object reader) {
        groups.forEach(group -> byReader.remove(group, reader));
    }

    /** What a reader must skip. */
    Set<UUID> from(Object reader) {
        Set<UUID> groups = heldByOthers(reader);
        recording.values().forEach(groups::addAll);
        return groups;
    }

    /** What an explicit RECEIVE must skip, once it has waited for the rollbacks before it to be counted. */
    Set<UUID> afterRecording() throws InterruptedException {
        if (!recording.isEmpty()) {
            List<Object> earlier = List.copyOf(recording.keySet());
            long deadline = System.nanoTime() + PATIENCE_NANOS;
            synchronized (recording) {
                while (earlier.stream().anyMatch(recording::containsKey) && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(recording, deadline - System.nanoTime());
                }
            }
        }
        return heldByOthers(this);
    }

    void startRecording(Object rollback, Set<UUID> groups) {
        recording.put(rollback, groups);
    }

    void recorded(Object rollback) {
        synchronized (recording) {
            recording.remove(rollback);
            recording.notifyAll();
        }
    }

    private Set<UUID> heldByOthers(Object reader) {
        Set<UUID> groups = new HashSet<>();
        byReader.forEach((group, holder) -> {
            if (holder != reader) {
                groups.add(group);
            }
        });
        return groups;
    }
}
