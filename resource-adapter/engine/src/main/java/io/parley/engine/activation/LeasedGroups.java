package io.parley.engine.activation;

import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.change.LeasedQueues;
import io.parley.engine.dialog.receive.Leases;
import io.parley.engine.dialog.receive.Receiving;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps receivers from the other dialogs of a leased group. The leased dialog itself is held in the database. Only
 * {@link LeasedQueues} are looked at, so that the others pay nothing.
 */
final class LeasedGroups {
    /** How long searches pass over a group that one of them has found leased. */
    private static final long REST_MILLIS = 1000;

    private final Map<UUID, Long> passedOverUntil = new ConcurrentHashMap<>();

    /** Whether a group has a lease that has not run out. If so, the next searches pass it over. */
    boolean isLeased(Operation op, int queueId, UUID group) {
        boolean leased = op.transaction().catalog().known().hasLeases(queueId) && Leases.isRunningIn(op, group);
        if (leased) {
            passOver(op, group);
        }
        return leased;
    }

    /**
     * What a reader may have of a group that it has claimed: nothing while a lease runs, and the leased message first
     * once that has run out.
     */
    List<Receiving.Ready> allowed(Operation op, List<Receiving.Ready> claimed, boolean mayHaveOthers) {
        Receiving.Ready leased =
                Leases.beside(op, claimed.get(0), mayHaveOthers).orElse(null);
        if (leased == null) {
            return claimed;
        }
        if (leased.message().attempts().heldUntil() <= op.now()) {
            return List.of(leased);
        }
        passOver(op, leased.side().group().id());
        return List.of();
    }

    /** Adds those that a search should pass over now. */
    Set<UUID> addTo(Set<UUID> skipped, long now) {
        passedOverUntil.values().removeIf(until -> until <= now);
        skipped.addAll(passedOverUntil.keySet());
        return skipped;
    }

    /** A lease of this server's has ended. */
    void forget(UUID group) {
        passedOverUntil.remove(group);
    }

    private void passOver(Operation op, UUID group) {
        passedOverUntil.put(group, op.now() + REST_MILLIS);
    }
}
