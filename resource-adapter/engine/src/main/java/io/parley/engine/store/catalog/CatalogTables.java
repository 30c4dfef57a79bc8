package io.parley.engine.store.catalog;

import io.parley.BrokerException;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.jdbc.SqlFailures;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and writes the definitions. A new kind needs a table in the schema and a {@link DefinitionTable}. */
public final class CatalogTables {
    private static final Map<Class<?>, DefinitionTable<?, ?>> TABLES = Stream.of(
                    DialogTables.ALL, TopicTables.ALL, ScheduleTables.ALL, NetworkTables.ALL)
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableMap(DefinitionTable::type, table -> table));

    private record Head(long version, int nextId, BrokerIdentity broker) {}

    private CatalogTables() {}

    /** Fills the empty tables with a catalog that was derived from {@link Catalog#empty}, under its version. */
    public static void create(Sql sql, Catalog catalog) {
        BrokerIdentity broker = catalog.broker();
        sql.write("""
                INSERT INTO parley.broker (id, catalog_version, next_id, broker_id, enabled, honor_priority)
                VALUES (1, ?, ?, ?, ?, ?)""", catalog.version(), catalog.nextId(), broker.id(), broker.enabled(), broker.honorPriority());
        write(sql, catalog.changesSince(Catalog.empty(broker)));
    }

    /** Reads all definitions with plain queries. The caller sees to it that nobody changes them meanwhile. */
    public static Catalog load(Sql sql) {
        Head head = sql.first(
                        "SELECT catalog_version, next_id, broker_id, enabled, honor_priority FROM parley.broker",
                        row -> new Head(
                                row.number(), row.integer(), new BrokerIdentity(row.uuid(), row.flag(), row.flag())))
                .orElseThrow(() -> new BrokerException(
                        "The table 'broker' has lost its row; restore the broker's schema from a backup."));
        List<Catalog.Entry> entries = TABLES.values().stream()
                .flatMap(table -> table.load(sql).stream())
                .toList();
        List<Integer> leased = sql.query("SELECT queue_id FROM parley.def_leased_queue", Row::integer);
        return Catalog.stored(head.version, head.broker, head.nextId, entries, leased);
    }

    /** Writes what differs from the stored catalog. The caller holds the lock on the definitions. */
    public static void save(Sql sql, Catalog stored, Catalog changed, long newVersion) {
        BrokerIdentity broker = changed.broker();
        int updated = sql.update(
                """
                UPDATE parley.broker SET catalog_version = ?, next_id = ?, broker_id = ?, enabled = ?, honor_priority = ?
                WHERE id = 1 AND catalog_version = ?""",
                newVersion,
                changed.nextId(),
                broker.id(),
                broker.enabled(),
                broker.honorPriority(),
                stored.version());
        if (updated == 0) {
            // The transaction's snapshot has shown it definitions that another has since changed.
            throw SqlFailures.deadlock(null);
        }
        write(sql, changed.changesSince(stored));
        stored.leasedQueues().stream()
                .filter(id -> !changed.hasLeases(id))
                .forEach(id -> sql.write("DELETE FROM parley.def_leased_queue WHERE queue_id = ?", id));
        changed.leasedQueues().stream()
                .filter(id -> !stored.hasLeases(id))
                .forEach(id -> sql.insert("parley.def_leased_queue", "queue_id", id));
    }

    private static void write(Sql sql, List<Catalog.Change> changes) {
        for (Catalog.Change change : changes) {
            Definition before = change.before();
            Definition after = change.after();
            if (before != null && after != null) {
                tableOf(after).update(sql, change.id(), before, after);
            } else if (before != null) {
                tableOf(before).delete(sql, change.id(), before);
            } else if (after != null) {
                tableOf(after).insert(sql, change.id(), after);
            }
        }
    }

    private static DefinitionTable<?, ?> tableOf(Definition definition) {
        return Objects.requireNonNull(TABLES.get(definition.getClass()), "no table for this kind of definition");
    }
}
