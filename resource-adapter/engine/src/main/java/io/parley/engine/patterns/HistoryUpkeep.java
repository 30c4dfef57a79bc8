package io.parley.engine.patterns;

import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.store.patterns.TopicMessageTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** The background work for topics with history: catching up, and deleting what is past its RETENTION. */
final class HistoryUpkeep implements Housekeeper.Chore {
    private static final int PAGE = 200;
    private static final long REST_MILLIS = 60_000;

    private final Dialogs dialogs;
    private final Map<UUID, UUID> turns = new HashMap<>();
    private long nextDeletion;

    HistoryUpkeep(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    @Override
    public void rewind() {
        nextDeletion = 0;
    }

    @Override
    public boolean step() {
        if (topics(dialogs.store().catalog()).isEmpty()) {
            return false;
        }
        boolean more = dialogs.call(op -> CatchingUp.step(op, turns));
        long now = dialogs.store().clock().millis();
        if (nextDeletion <= now) {
            if (dialogs.call(HistoryUpkeep::deleteSome)) {
                return true;
            }
            nextDeletion = now + REST_MILLIS;
        }
        return more;
    }

    /** Returns whether there may be more. A topic on which a subscription is catching up keeps all that it has. */
    private static boolean deleteSome(Operation op) {
        op.locks().enter();
        if (!op.locks().tryLock(TopicMessageTable.LOCK)) {
            return false;
        }
        Set<Integer> inUse =
                op.storage().catchUps().all().stream().map(CatchUp::topicId).collect(Collectors.toSet());
        Catalog catalog = op.catalog();
        boolean more = false;
        for (TopicDefinition topic : topics(catalog)) {
            int id = catalog.id(topic.key());
            more |= !inUse.contains(id) && deleteBefore(op, id, topic.keptSince(op.now()));
        }
        return more;
    }

    private static boolean deleteBefore(Operation op, int topicId, long time) {
        var table = op.storage().topicMessages();
        List<UUID> oldest = table.first(topicId, PAGE);
        for (UUID id : oldest) {
            Envelope message =
                    table.find(id).map(TopicMessageTable.Kept::envelope).orElse(null);
            if (message == null || message.enqueuedAt() >= time) {
                return false;
            }
            table.delete(id);
            Bodies.release(op, message.payload());
        }
        return oldest.size() == PAGE;
    }

    private static List<TopicDefinition> topics(Catalog catalog) {
        return catalog.all(ObjectKind.TOPIC, TopicDefinition.class).stream()
                .filter(TopicDefinition::hasHistory)
                .toList();
    }
}
