package io.parley.engine.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The statements that create the broker's schema, or migrate it from version 1. */
public final class SchemaScripts {
    /** The version that this code works with. */
    public static final int VERSION = 2;

    /**
     * The scripts of one database, each list in the order that it runs in.
     *
     * @param tables make today's tables in an empty schema
     * @param migration drop the views, functions and types of version 1, and turn its tables into today's
     * @param definitions make the views, functions and types, after either of those
     * @param afterMigration drop what only the migration needed
     */
    private record Layout(
            List<String> tables, List<String> migration, List<String> definitions, List<String> afterMigration) {}

    private static final Map<Database, Layout> LAYOUTS = Map.of(
            Database.DERBY,
            new Layout(
                    List.of("catalog", "dialogs", "transport", "patterns", "servers", "derby", "derby-patterns"),
                    List.of("derby-before", "tables"),
                    List.of("derby-views", "catalog-views", "live-views"),
                    List.of()),
            Database.POSTGRES,
            new Layout(
                    List.of("catalog", "dialogs", "transport", "patterns", "servers", "postgres"),
                    List.of("postgres-before", "tables", "postgres"),
                    List.of(
                            "postgres-snapshots",
                            "postgres-endpoints",
                            "postgres-messages",
                            "postgres-claims",
                            "postgres-patterns",
                            "postgres-crowds",
                            "postgres-views",
                            "catalog-views",
                            "live-views"),
                    List.of("postgres-after")));

    private static final Map<String, String> SHARED_TEXT = Map.of(
            "${envelope}",
            """
            sequence_number BIGINT NOT NULL,
                enqueued_at BIGINT NOT NULL,
                not_before BIGINT NOT NULL,
                type_name VARCHAR(128) NOT NULL,
                message_key VARCHAR(256),
                headers VARCHAR(32000),
                content_type VARCHAR(256),
                body_charset VARCHAR(64),
                body_length BIGINT NOT NULL,
                body_id ${uuid},
                body ${bytes}""",
            "${churn}",
            "autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false",
            "${pinned}",
            """

            LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET enable_hashjoin = off
            SET enable_mergejoin = off SET enable_sort = off SET jit = off SET plan_cache_mode = force_generic_plan
            SET lock_timeout = 0""");

    private SchemaScripts() {}

    /**
     * The statements that bring a schema to {@link #VERSION}, without semicolons.
     *
     * @param from the version that it is at; 0 for none, in which case the schema must exist and be empty
     */
    public static List<String> statements(Database database, String schema, int from) {
        if (from == VERSION) {
            return List.of();
        }
        Layout layout = Objects.requireNonNull(LAYOUTS.get(database));
        List<String> statements = new ArrayList<>();
        if (from == 0) {
            statements.add("CREATE TABLE parley.schema_version (version INTEGER NOT NULL PRIMARY KEY)");
            statements.addAll(read("schema", layout.tables));
            statements.addAll(read("schema", layout.definitions));
        } else {
            statements.addAll(read("migration", layout.migration));
            statements.addAll(read("schema", layout.definitions));
            statements.addAll(read("migration", layout.afterMigration));
        }
        statements.add("INSERT INTO parley.schema_version VALUES (" + VERSION + ")");
        return statements.stream()
                .map(statement ->
                        database.inSchema(ViewMacros.expand(database, database.withTypes(expanded(statement))), schema))
                .toList();
    }

    /** The statement that creates the empty schema. */
    public static String createSchema(Database database, String schema) {
        return "CREATE SCHEMA " + database.quoted(schema);
    }

    private static String expanded(String statement) {
        String text = statement;
        for (var shared : SHARED_TEXT.entrySet()) {
            text = text.replace(shared.getKey(), shared.getValue());
        }
        return text;
    }

    private static List<String> split(String script) {
        List<String> statements = new ArrayList<>();
        var statement = new StringBuilder();
        boolean inFunctionBody = false;
        for (String line : script.lines().toList()) {
            if (statement.isEmpty() && (line.isBlank() || line.startsWith("--"))) {
                continue;
            }
            statement.append(line).append('\n');
            inFunctionBody ^= line.contains("$$");
            if (!inFunctionBody && line.endsWith(";") && !line.strip().startsWith("--")) {
                statements.add(statement.substring(0, statement.length() - 2));
                statement.setLength(0);
            }
        }
        return statements;
    }

    private static List<String> read(String folder, List<String> names) {
        return names.stream()
                .flatMap(name -> split(read(folder + "/" + name + ".sql")).stream())
                .toList();
    }

    private static String read(String resource) {
        try (InputStream in = Objects.requireNonNull(SchemaScripts.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
