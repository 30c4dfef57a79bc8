package io.parley.engine.dialog;

import io.parley.BrokerException;
import io.parley.engine.model.StoredSide;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** What a transaction has sent without having received first. No reply to that can come before it commits. */
public final class UncommittedSends {
    private final Map<UUID, StoredSide> requests = new HashMap<>();
    private final Set<Integer> queuesRead = new HashSet<>();

    public static UncommittedSends of(Operation op) {
        return op.transaction().attachment(UncommittedSends.class, UncommittedSends::new);
    }

    public void sent(StoredSide side) {
        if (!queuesRead.contains(side.queueId())) {
            requests.putIfAbsent(side.handle(), side);
        }
    }

    public void received(StoredSide side) {
        queuesRead.add(side.queueId());
    }

    boolean hasReceived() {
        return !queuesRead.isEmpty();
    }

    /** Throws if a wait on this queue, for these sides, would be a wait for such a reply. */
    public void refuseToWait(int queueId, Predicate<StoredSide> awaited) {
        for (StoredSide side : requests.values()) {
            if (side.queueId() == queueId && !queuesRead.contains(queueId) && awaited.test(side)) {
                throw new BrokerException("This transaction is waiting for a reply on dialog " + side.handle()
                        + ", but its request will not leave until it commits; commit first, and wait in a new"
                        + " transaction.");
            }
        }
    }
}
