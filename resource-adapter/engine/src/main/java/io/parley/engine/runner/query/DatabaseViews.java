package io.parley.engine.runner.query;

import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.view.CatalogViews;
import io.parley.engine.model.view.ObjectNumbers;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The views of the database around the broker, which scripts test before they create or drop something. */
final class DatabaseViews {
    private static final List<String> ALWAYS_EMPTY = List.of(
            "tables",
            "views",
            "procedures",
            "triggers",
            "types",
            "assemblies",
            "symmetric_keys",
            "asymmetric_keys",
            "sql_logins",
            "server_event_notifications",
            "routines");
    private static final List<String> THEIR_COLUMNS = List.of(
            "name",
            "object_id",
            "schema_id",
            "parent_id",
            "type",
            "symmetric_key_id",
            "table_schema",
            "table_name",
            "routine_schema",
            "routine_name",
            "routine_type",
            "specific_schema",
            "specific_name");

    private DatabaseViews() {}

    static void addTo(Map<String, Function<ObjectViews, RowSource<?>>> views) {
        views.put(CatalogViews.DATABASES.name(), DatabaseViews::databases);
        views.put("sysdatabases", DatabaseViews::databases);
        views.put("objects", all -> objects(all, "object_id"));
        views.put("all_objects", all -> objects(all, "object_id"));
        views.put("sysobjects", all -> objects(all, "id").column("xtype", any -> "SQ"));
        views.put(
                "schemas",
                all -> RowSource.<String>searched(wanted -> wanted.value("name")
                                .map(name -> List.of(name.text()))
                                .or(() -> wanted.value("schema_id")
                                        .filter(id -> id.number() == ObjectNumbers.DBO)
                                        .map(id -> List.of(QueueName.DEFAULT_SCHEMA)))
                                .orElseGet(() -> MetadataFunctions.schemas(all.catalog())))
                        .column("name", schema -> schema)
                        .column("schema_id", ObjectNumbers::ofSchema));
        ALWAYS_EMPTY.forEach(name -> views.put(name, all -> {
            RowSource<String> empty = RowSource.of(List::of);
            THEIR_COLUMNS.forEach(column -> empty.column(column, any -> null));
            return empty;
        }));
    }

    /** USE is passed over, so the one database answers to whatever name it is asked for by. */
    private static RowSource<?> databases(ObjectViews all) {
        return RowSource.searched(wanted -> List.of(new CatalogViews.Database(
                        wanted.value("name").map(Value::text).orElse(CatalogViews.DATABASE_NAME),
                        all.catalog().broker())))
                .columns(CatalogViews.DATABASES, all.moment());
    }

    private static RowSource<Queue> objects(ObjectViews all, String id) {
        return all.of(CatalogViews.queuesAsObjects("objects", id), ObjectKind.QUEUE, Queue.class);
    }
}
