package io.parley.engine.activation;

import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.dispatch.Hint;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * The messages of one service program that may have killed a server. Nothing is written when a delivery begins, so they
 * are found by their place: of those that were waiting at the start, the first that its readers come to, and as many as
 * they can have in hand at once.
 */
final class CrashSuspects {
    /** Messages of other ranks can get ahead of the guilty one while the server is down, so each has its own share. */
    private record Rank(int priority, boolean hadToWait) {
        static Rank of(Receiving.Ready ready) {
            StoredMessage message = ready.message();
            return new Rank(
                    ready.side().terms().priority(),
                    message.payload().notBefore() > 0 || message.attempts().heldUntil() > 0);
        }
    }

    private final CrashRecovery recovery;
    private final long groupsInHand;
    private final int messagesInHand;
    private final Map<Rank, Map<UUID, Integer>> leftByGroup = new HashMap<>();

    CrashSuspects(CrashRecovery recovery, ReaderContext context) {
        ReaderSettings settings = context.settings();
        this.recovery = recovery;
        this.groupsInHand = (long) settings.maxReaders() * settings.messagesPerTransaction();
        this.messagesInHand =
                settings.messagesPerTransaction() - 1 + (context.handlers().hasBatch() ? settings.batchSize() : 1);
    }

    CrashRecovery recovery() {
        return recovery;
    }

    /** Whether a claimed message is a suspect: by its place, or because a server has ended in its last attempt. */
    boolean include(Operation op, Receiving.Ready ready) {
        StoredMessage message = ready.message();
        boolean unfinished = message.attempts().recorded()
                && op.storage()
                        .failures()
                        .find(ready.side().handle(), message.place())
                        .filter(failing -> failing.unfinished() != null)
                        .isPresent();
        return unfinished
                || (recovery.wasWaiting(message.arrival())
                        && isAtTheFront(Rank.of(ready), ready.side().group().id()));
    }

    /** The same for a message that has yet to be read, and is taken only if it has never failed. */
    boolean mayInclude(Hint hint) {
        return recovery.wasWaiting(hint.arrival())
                && isAtTheFront(new Rank(hint.priority(), hint.due() > 0), hint.groupId());
    }

    /** The server has lived through the message's delivery. */
    synchronized void clear(Receiving.Ready ready) {
        groupsOf(Rank.of(ready)).computeIfPresent(ready.side().group().id(), (group, left) -> left - 1);
    }

    private synchronized boolean isAtTheFront(Rank rank, UUID group) {
        Map<UUID, Integer> groups = groupsOf(rank);
        if (groups.size() < groupsInHand) {
            groups.putIfAbsent(group, messagesInHand);
        }
        return groups.getOrDefault(group, 0) > 0;
    }

    private Map<UUID, Integer> groupsOf(Rank rank) {
        return leftByGroup.computeIfAbsent(rank, any -> new HashMap<>());
    }
}
