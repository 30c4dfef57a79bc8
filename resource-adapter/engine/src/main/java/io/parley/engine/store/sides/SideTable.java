package io.parley.engine.store.sides;

import io.parley.Side;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is done to groups and sides in the same way on every database. */
public record SideTable(Sql sql) {
    /** How many handles a walk gives at a time. */
    public static final int PAGE = 200;

    private static final String WALK = " AND handle > ? ORDER BY handle FETCH FIRST " + PAGE + " ROWS ONLY";

    private static final String UPDATE =
            "UPDATE parley.side SET " + (Columns.STANDING + ", " + Columns.COUNTERS).replace(",", " = ?,") + " = ?";

    private static final String UPDATE_CLOSED = UPDATE.replace("group_key = ?", "group_key = COALESCE(?, group_key)");

    /** Some of the sides. */
    public record Selection(String condition, List<Object> values) {
        public static final Selection ALL = new Selection("1 = 1", List.of());

        public static Selection ofService(int serviceId) {
            return new Selection("service_id = ?", List.of(serviceId));
        }

        /** Derby ignores trailing blanks, so the caller compares the name again. */
        public static Selection onContract(String contract) {
            return new Selection("contract_name = ?", List.of(contract));
        }

        public static Selection acceptedBy(int serviceId, String contract) {
            return new Selection(
                    "service_id = ? AND contract_name = ? AND is_initiator = false", List.of(serviceId, contract));
        }
    }

    public void insert(Group group) {
        sql.write(
                "INSERT INTO parley.conversation_group (id, service_id, group_key) VALUES (?, ?, ?)",
                group.id(),
                group.serviceId(),
                group.key());
    }

    public Optional<Group> findGroup(UUID id) {
        return sql.first(
                "SELECT id, service_id, group_key FROM parley.conversation_group WHERE id = ?", Columns::group, id);
    }

    /** Inserts a side, and the values of any further columns that a database keeps. */
    public void insert(StoredSide side, long now, String columns, Object... more) {
        StoredSide.Terms terms = side.terms();
        StoredSide.Counters counters = side.counters();
        Object[] fixed = {
            side.conversationId(),
            side.side() == Side.INITIATOR,
            now,
            counters.send(),
            counters.receive(),
            counters.outOfBand(),
            terms.handle(),
            terms.serviceId(),
            terms.contract(),
            terms.farService(),
            terms.priority(),
            terms.expiresAt(),
            terms.encrypted()
        };
        @Nullable Object[] values = Columns.joined(Columns.joined(fixed, Columns.values(side.standing())), more);
        sql.write(
                "INSERT INTO parley.side (conversation_id, is_initiator, begun_at, " + Columns.COUNTERS + ", "
                        + Columns.SIDE + columns + ") VALUES (?" + ", ?".repeat(values.length - 1) + ")",
                values);
    }

    /** Stores all that can change about a side, and sets further columns as in {@code ", name = ?"}. */
    public void update(StoredSide side, String assignments, @Nullable Object... more) {
        StoredSide.Counters counters = side.counters();
        @Nullable
        Object[] values = Columns.joined(
                Columns.values(side.standing()), counters.send(), counters.receive(), counters.outOfBand());
        sql.write(
                (side.isClosed() ? UPDATE_CLOSED : UPDATE) + assignments + " WHERE handle = ?",
                Columns.joined(Columns.joined(values, more), side.handle()));
    }

    public void insertSignal(UUID handle, Signal signal) {
        sql.write("INSERT INTO parley.side_signal (handle, kind) VALUES (?, ?)", handle, signal);
    }

    /** Walks over the handles, a page at a time. */
    public void forEach(Selection selection, Consumer<UUID> action) {
        for (List<UUID> page = handlesAfter(selection, Handles.FIRST);
                !page.isEmpty();
                page = handlesAfter(selection, page.get(page.size() - 1))) {
            page.forEach(action);
        }
    }

    /** The next page of a walk in the order of handles. */
    public List<UUID> handlesAfter(Selection selection, UUID after) {
        return sql.query(
                "SELECT handle FROM parley.side WHERE " + selection.condition + WALK,
                Row::uuid,
                Columns.joined(selection.values.toArray(), after));
    }

    /** The next page of a walk over the closed sides, in the order of their conversation ids. */
    public List<UUID> closedAfter(UUID conversationId) {
        return sql.query("""
                SELECT handle FROM parley.side /*index=side_by_group*/
                WHERE group_id IS NULL AND conversation_id > ?
                ORDER BY group_id, conversation_id FETCH FIRST\s""" + PAGE + " ROWS ONLY", Row::uuid, conversationId);
    }
}
