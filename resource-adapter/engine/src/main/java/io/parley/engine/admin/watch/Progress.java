package io.parley.engine.admin.watch;

import io.parley.engine.activation.Activation;
import io.parley.engine.activation.Readers;
import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Stall;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Notes since when ready work has stood still. A message's age would not tell, as it may have been delayed or parked, or
 * its queue paused, until a moment ago.
 */
final class Progress implements Housekeeper.Chore {
    private static final long LOOK_EVERY_MILLIS = 5000;
    private static final long WORTH_TELLING_MILLIS = 10_000;

    /** No queue has this number. */
    private static final int OUTBOX = 0;

    /** The position is how many messages this server has received from a queue, or the id of the outbox's first row. */
    private record Mark(long position, long since) {}

    private final Dialogs dialogs;
    private final Store store;
    private final Activation activation;
    private volatile Map<Integer, Mark> marks = Map.of();
    private long lookedAt;

    Progress(Dialogs dialogs, Activation activation) {
        this.dialogs = dialogs;
        this.store = dialogs.store();
        this.activation = activation;
    }

    @Override
    public boolean step() {
        long now = store.clock().millis();
        if (Math.abs(now - lookedAt) >= LOOK_EVERY_MILLIS) {
            Map<Integer, Mark> before = marks;
            // Should the look fail, nothing is known of the time since the last one.
            Map<Integer, Mark> after = new TreeMap<>();
            try {
                dialogs.call(this::positions).forEach((id, position) -> {
                    Mark known = before.get(id);
                    after.put(id, known != null && known.position == position ? known : new Mark(position, now));
                });
            } finally {
                marks = after;
            }
            lookedAt = now;
        }
        return false;
    }

    @Override
    public void rewind() {
        lookedAt = 0;
    }

    List<Stall> stalls() {
        long now = store.clock().millis();
        List<Stall> still = new ArrayList<>();
        marks.forEach((id, mark) -> {
            if (now - mark.since < WORTH_TELLING_MILLIS) {
                return;
            }
            if (id == OUTBOX) {
                still.add(new Stall(Stall.Kind.OUTBOX_STILL, 0, String.valueOf(mark.position), "", mark.since));
            } else if (received(id) == mark.position) {
                still.add(new Stall(Stall.Kind.QUEUE_STILL, id, "", "", mark.since));
            }
        });
        return still;
    }

    /** Of all that has work ready, and something in this server to do it. */
    private Map<Integer, Long> positions(Operation op) {
        Catalog catalog = op.catalog();
        Map<Integer, Long> positions = new HashMap<>();
        for (int id : op.search().survey(op.now()).ready().keySet()) {
            catalog.find(id, Queue.class)
                    .filter(queue -> activation.readersOf(queue).stream().anyMatch(Readers::mayRead))
                    .filter(queue -> !activation.waitsForRate(id, queue))
                    .ifPresent(queue -> positions.put(id, received(id)));
        }
        op.storage().outbox().oldestId().ifPresent(row -> positions.put(OUTBOX, row));
        return positions;
    }

    private long received(int queueId) {
        return store.meters().queue(queueId).received.sum();
    }
}
