package io.parley.it.readers;

import io.parley.ConversationGroup;
import io.parley.it.app.ServerTransactions;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Notices when two handlers are in one group. */
final class Groups {
    static final List<String> OVERLAPS = new CopyOnWriteArrayList<>();
    private static final Set<UUID> BUSY_GROUPS = ConcurrentHashMap.newKeySet();

    private Groups() {}

    static void alone(ConversationGroup group, ServerTransactions.Work work) throws Exception {
        UUID id = group.id();
        if (!BUSY_GROUPS.add(id)) {
            OVERLAPS.add(id.toString());
        }
        try {
            work.run();
        } finally {
            BUSY_GROUPS.remove(id);
        }
    }
}
