package io.parley.engine.dialog;

import io.parley.DialogState;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.sides.SideTable;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;

/** Clears up after races, in small steps: messages that reached a closed or removed side, and pairs of closed sides. */
public final class Reaper {
    /** Held by whoever works on a side that has no row to lock. */
    public static final String LOCK = "reaper";

    private static final int SIDES_PER_TRANSACTION = 50;

    private final Dialogs dialogs;
    private UUID cursor = Handles.FIRST;
    private UUID keyCursor = Handles.FIRST;

    public Reaper(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** Looks after messages that are filed as due, and cannot be received. Returns about how many it has dealt with. */
    public int tidy(List<IndexPage.Entry> stale) {
        return inTurns(
                stale,
                (op, entry) -> tidy(op, entry.handle(), side -> op.messages().putAway(side, entry, op.now())));
    }

    private <T> int inTurns(List<T> all, ToIntBiFunction<Operation, T> step) {
        int tidied = 0;
        for (int start = 0; start < all.size(); start += SIDES_PER_TRANSACTION) {
            List<T> some = all.subList(start, Math.min(all.size(), start + SIDES_PER_TRANSACTION));
            tidied += dialogs.call(op -> op.locks().tryLock(LOCK)
                    ? some.stream().mapToInt(one -> step.applyAsInt(op, one)).sum()
                    : 0);
        }
        return tidied;
    }

    /** Makes the next walk start at the beginning. */
    public void rewind() {
        cursor = Handles.FIRST;
    }

    /** Removes, from the next page of closed sides, those that wait for nobody. Returns whether more pages follow. */
    public boolean walkClosed() {
        List<UUID> page = dialogs.call(op -> op.storage().allSides().closedAfter(cursor));
        boolean more = page.size() == SideTable.PAGE;
        cursor = more ? Handles.conversationId(page.get(page.size() - 1)) : Handles.FIRST;
        if (!page.isEmpty()) {
            List<UUID> deserted = dialogs.call(op -> page.stream()
                    .filter(handle -> op.sides()
                            .find(Handles.peer(handle))
                            .filter(peer -> !peer.isClosed())
                            .isEmpty())
                    .toList());
            inTurns(deserted, (op, handle) -> tidy(op, handle, reopened -> 0));
        }
        return more;
    }

    /** Makes the next walk over the kept keys start at the beginning. */
    public void rewindKeys() {
        keyCursor = Handles.FIRST;
    }

    /** Forgets, of the next page of kept group keys, those whose dialogs have gone. Returns whether more pages follow. */
    public boolean walkKeptKeys() {
        List<UUID> page = dialogs.call(op -> op.storage().groupKeys().keptAfter(keyCursor));
        boolean more = page.size() == SideTable.PAGE;
        keyCursor = more ? page.get(page.size() - 1) : Handles.FIRST;
        inTurns(page, (op, handle) -> {
            boolean gone = op.sides().find(handle).isEmpty()
                    && op.sides().find(Handles.peer(handle)).isEmpty();
            if (gone) {
                op.storage().groupKeys().forget(handle);
            }
            return gone ? 1 : 0;
        });
        return more;
    }

    /** Deletes some chunks of bodies whose messages have gone. Returns whether there were any. */
    public boolean deleteBodies() {
        return dialogs.call(
                op -> op.locks().tryLock(LOCK) && op.storage().bodies().deleteSomeReleased());
    }

    /** Makes dead letters, now, of the messages that have reached a side which has ended or gone. */
    public static void tidyNow(Operation op, UUID handle) {
        op.locks().lock(LOCK);
        tidy(op, handle, open -> 0);
    }

    private static int tidy(Operation op, UUID handle, ToIntFunction<StoredSide> ifOpen) {
        StoredSide side = op.sides().tryLock(handle).orElse(null);
        if (side == null) {
            boolean orphaned = op.sides().find(handle).isEmpty();
            if (orphaned) {
                tidyOrphans(op, handle);
            }
            return orphaned ? 1 : 0;
        }
        if (!side.hasEnded()) {
            return ifOpen.applyAsInt(side);
        }
        StoredSide after = UnreadMessages.setAside(op, side, UnreadMessages.AFTER_END);
        if (side.isClosed()) {
            Ending.close(op, side, after, op.localPeer(after));
        } else {
            op.messages().settleEmpty(side, after, op.now());
        }
        return 1;
    }

    /** What is known of the missing side comes from its peer, if that is still there. */
    public static void tidyOrphans(Operation op, UUID handle) {
        Optional<StoredSide> peer = op.sides().find(Handles.peer(handle));
        Optional<Service> service =
                peer.flatMap(found -> op.catalog().service(found.terms().farService()));
        var terms = new StoredSide.Terms(
                handle,
                service.map(found -> op.catalog().id(found.key())).orElse(0),
                peer.map(found -> found.terms().contract()).orElse(""),
                peer.map(op::serviceName).orElse(""),
                BrokerPriority.DEFAULT_LEVEL,
                Long.MAX_VALUE,
                false);
        int queueId = service.map(found -> op.catalog().id(found.queue().key())).orElse(0);
        var counters = new StoredSide.Counters(0, op.storage().queueContents().firstPlace(handle), 0);
        var missing = new StoredSide(
                terms, new StoredSide.Standing(null, queueId, DialogState.CLOSED, null, false, false), counters, null);
        op.messages().forget(UnreadMessages.setAside(op, missing, UnreadMessages.AFTER_END));
        op.sides().deleteOrphanSignal(missing);
    }
}
