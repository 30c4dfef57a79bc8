package io.parley.engine.store.sides;

import io.parley.engine.model.Handles;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The group keys that sides have, or had when they ended. A closed side's is in its row, and one that has no such row
 * is kept in a table of its own.
 */
public record GroupKeys(Statements sql) {
    private static final String BOTH = """
            SELECT handle, group_key FROM parley.side WHERE %1$s
            UNION ALL SELECT handle, group_key FROM parley.kept_group_key WHERE %1$s""";
    private static final String BY_SIDE = BOTH.replace("%1$s", "handle = ? AND group_key IS NOT NULL");
    private static final String BY_KEY = BOTH.replace("%1$s", "group_key = ?");

    public Optional<String> of(UUID handle) {
        return sql.first(BY_SIDE, GroupKeys::key, handle, handle).map(Map.Entry::getValue);
    }

    /**
     * The conversations that have a side with this key.
     *
     * @param committed whether to wait, where a database must, so as to miss no side whose deletion will be rolled back
     */
    public Set<UUID> conversationsWith(String key, boolean committed) {
        // Derby ignores trailing blanks.
        return (committed
                        ? sql.queryCommitted(BY_KEY, GroupKeys::key, key, key)
                        : sql.query(BY_KEY, GroupKeys::key, key, key))
                .stream()
                        .filter(side -> side.getValue().equals(key))
                        .map(side -> Handles.conversationId(side.getKey()))
                        .collect(Collectors.toSet());
    }

    /** Keeps a key for a side that has none by now. */
    public void keep(UUID handle, String key) {
        if (of(handle).isEmpty()) {
            sql.insert("parley.kept_group_key", "handle, group_key", handle, key);
        }
    }

    /** The next page of a walk over the handles whose keys are kept. */
    public List<UUID> keptAfter(UUID handle) {
        return sql.query(
                "SELECT handle FROM parley.kept_group_key WHERE handle > ? ORDER BY handle FETCH FIRST ? ROWS ONLY",
                Row::uuid,
                handle,
                SideTable.PAGE);
    }

    public void forget(UUID handle) {
        sql.write("DELETE FROM parley.kept_group_key WHERE handle = ?", handle);
    }

    private static Map.Entry<UUID, String> key(Row row) {
        return Map.entry(row.uuid(), row.text());
    }
}
