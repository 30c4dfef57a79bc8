package io.parley.engine.store.watch;

import io.parley.engine.model.IdRange;
import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Looks up to {@code max} rows up by the start of an id, each time in an index. It neither locks nor waits. */
public record IdIndexes(Sql sql, int max) {
    /** A dead letter, and the side that should have received it. */
    public record Letter(UUID id, UUID handle) {}

    public List<UUID> sides(IdRange handles) {
        return within("handle FROM parley.side /*key=side_pk*/", "handle", handles, Row::uuid);
    }

    public List<UUID> sidesInGroups(IdRange groups) {
        return within("handle FROM parley.side /*index=side_by_group*/", "group_id", groups, Row::uuid);
    }

    /** Where the failing messages lie. */
    public List<BrowseTables.Key> failures(IdRange ids) {
        return within(
                "handle, place FROM parley.failure /*index=failure_by_id*/",
                "id",
                ids,
                row -> new BrowseTables.Key(row.uuid(), row.number()));
    }

    public List<Letter> deadLetters(IdRange ids) {
        return within("id, handle FROM parley.dead_letter", "id", ids, row -> new Letter(row.uuid(), row.uuid()));
    }

    /** The sides that dead letters were for, which may have gone. */
    public List<UUID> sidesWithDeadLetters(IdRange handles) {
        return within("handle FROM parley.dead_letter /*index=dead_letter_by_side*/", "handle", handles, Row::uuid);
    }

    private <T> List<T> within(String select, String column, IdRange range, Function<Row, T> reader) {
        return sql.query(
                "SELECT " + select + " WHERE " + column + " >= ? AND " + column + " <= ? ORDER BY " + column
                        + " FETCH FIRST ? ROWS ONLY",
                reader,
                range.first(),
                range.last(),
                max);
    }
}
