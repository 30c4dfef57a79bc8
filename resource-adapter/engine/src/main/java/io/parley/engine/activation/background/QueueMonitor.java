package io.parley.engine.activation.background;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Notifications;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.EventNotification.Event;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.watch.MonitorTable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Raises QUEUE_ACTIVATION for the queues that need an outside reader (ACT-3, ACT-10). */
public final class QueueMonitor {
    /** While messages are being received, but not quickly enough. */
    private static final long WHILE_BEHIND_MILLIS = 5000;

    /** While nobody has received at all. */
    private static final long UNANSWERED_MILLIS = 60_000;

    private final Dialogs dialogs;

    public QueueMonitor(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** Looks at the queues that a survey found ready, each with the arrival order of its oldest message. */
    public void check(Map<Integer, Long> ready) {
        dialogs.run(op -> {
            Catalog catalog = op.transaction().catalog().known();
            var table = op.storage().queueMonitors();
            Map<Integer, Queue> watched = new HashMap<>();
            ready.keySet()
                    .forEach(queueId -> catalog.find(queueId, Queue.class)
                            .filter(queue -> queue.enabled()
                                    && !Notifications.of(catalog, queue, Event.QUEUE_ACTIVATION)
                                            .isEmpty())
                            .ifPresent(queue -> watched.put(queueId, queue)));
            if ((watched.isEmpty() && table.all().isEmpty()) || !op.locks().tryLock("queue monitor")) {
                return;
            }
            Map<Integer, MonitorTable.Notified> notified = table.all();
            notified.keySet().stream()
                    .filter(queueId -> !watched.containsKey(queueId))
                    .forEach(table::delete);
            watched.forEach((queueId, queue) -> {
                long oldest = ready.getOrDefault(queueId, 0L);
                if (!dialogs.store().wakeups().bell(queueId).hasWaiters()
                        && isDue(notified.get(queueId), oldest, op.now())) {
                    table.put(
                            queueId,
                            new MonitorTable.Notified(
                                    op.now(), oldest, op.messages().nextArrival()));
                    Notifications.raise(op, queue, Event.QUEUE_ACTIVATION, Map.of());
                }
            });
        });
    }

    private static boolean isDue(MonitorTable.@Nullable Notified last, long oldest, long now) {
        if (last == null || oldest > last.nextArrival()) {
            return true;
        }
        return now - last.at() >= (oldest == last.oldestArrival() ? UNANSWERED_MILLIS : WHILE_BEHIND_MILLIS);
    }
}
