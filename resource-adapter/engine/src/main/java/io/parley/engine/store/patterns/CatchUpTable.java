package io.parley.engine.store.patterns;

import io.parley.engine.model.CatchUp;
import io.parley.engine.store.jdbc.RecordColumns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;

/** The subscriptions that have yet to be sent all their history. */
public record CatchUpTable(Sql sql) {
    private static final String COLUMNS = "id, topic_id, since, reached_number, reached_item, end_number";
    private static final RecordColumns<CatchUp> MAPPING = new RecordColumns<>(CatchUp.class);

    public List<CatchUp> all() {
        return sql.query("SELECT " + COLUMNS + " FROM parley.catch_up ORDER BY id", MAPPING::read);
    }

    /** Whether there is any, or any message that one has deferred. */
    public boolean isAnyoneBehind() {
        return !sql.query("""
                SELECT id FROM parley.broker
                WHERE EXISTS (SELECT 1 FROM parley.catch_up) OR EXISTS (SELECT 1 FROM parley.deferred_message)""", Row::integer).isEmpty();
    }

    public void insert(CatchUp progress) {
        sql.insert("parley.catch_up", COLUMNS, MAPPING.values(progress));
    }

    public void update(CatchUp progress) {
        sql.write(
                "UPDATE parley.catch_up SET reached_number = ?, reached_item = ? WHERE id = ?",
                progress.number(),
                progress.item(),
                progress.subscriptionId());
    }

    public void delete(CatchUp progress) {
        sql.write("DELETE FROM parley.catch_up WHERE id = ?", progress.subscriptionId());
    }
}
