package io.parley.engine.store.schema;

import io.parley.engine.store.Dialect;
import io.parley.engine.store.Store;
import io.parley.engine.store.views.ViewSql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The statements that bring a schema to {@link #VERSION}, without semicolons.
 *
 * @param from the version that it is at; 0 for none
 */
public record SchemaScripts(Dialect dialect, String schema, int from) {
    /** The version that this code works with. */
    public static final int VERSION = 2;

    /** The tables that version 1 lacks, and that every database has alike. A migration makes them as a creation does. */
    private static final List<String> NEW_TABLES = List.of("timing", "history", "trends", "audit", "group-keys");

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
            "${outbox}",
            """
            from_service VARCHAR(128) NOT NULL,
                to_service VARCHAR(256) NOT NULL,
                contract_name VARCHAR(128) NOT NULL,
                message_type VARCHAR(128) NOT NULL,
                message_key VARCHAR(256),
                content_type VARCHAR(256),
                headers VARCHAR(32000)""",
            "${churn}",
            "autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false",
            "${pinned}",
            """

            LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET enable_hashjoin = off
            SET enable_mergejoin = off SET enable_sort = off SET jit = off SET plan_cache_mode = force_generic_plan
            SET lock_timeout = 0""");

    /** All of them, for a client that commits them together. */
    public List<String> statements() {
        return script(List.of(), steps().stream().map(SchemaStep::whole).toList());
    }

    /** The same with a record before each, so that the installer can go on where a client has stopped. */
    public List<String> recordedStatements() {
        List<SchemaStep> steps = steps();
        List<String> recorded = new ArrayList<>();
        for (int done = 0; done < steps.size(); done++) {
            recorded.add(expanded(SchemaProgress.beginningAfter(steps.subList(0, done))));
            recorded.add(steps.get(done).whole());
        }
        recorded.add(expanded(SchemaProgress.DROP));
        return script(SchemaProgress.CREATE, recorded);
    }

    /** Those of the scripts. They leave out the schema itself and its version. */
    List<SchemaStep> steps() {
        SchemaDialect.Layout layout = dialect.schemas().layout();
        List<String> definitions = new ArrayList<>(read("schema", NEW_TABLES));
        definitions.addAll(read("schema", layout.definitions()));
        definitions.addAll(new ViewSql(dialect.schemas().views()).statements());
        List<List<String>> parts = from == 0
                ? List.of(read("schema", layout.tables()), definitions)
                : List.of(
                        read("migration", layout.migration()), definitions, read("migration", layout.afterMigration()));
        return parts.stream()
                .flatMap(List::stream)
                .map(statement -> new SchemaStep(expanded(statement)))
                .toList();
    }

    String createSchema() {
        return "CREATE SCHEMA " + dialect.quoted(schema);
    }

    /** Fills in the schema, and all short forms but a {@link SchemaStep}'s. */
    String expanded(String statement) {
        String text = statement;
        for (var shared : SHARED_TEXT.entrySet()) {
            text = text.replace(shared.getKey(), shared.getValue());
        }
        return dialect.inSchema(dialect.withTypes(text), schema);
    }

    private List<String> script(List<String> opening, List<String> body) {
        if (from == VERSION) {
            return List.of();
        }
        List<String> script = new ArrayList<>();
        if (from == 0 && dialect.schemas().hasSchemas()) {
            script.add(createSchema());
        }
        if (from == 0) {
            script.add(SchemaVersion.CREATE);
        }
        script.addAll(opening);
        script.add(SchemaVersion.BEGIN);
        script.replaceAll(this::expanded);
        script.addAll(body);
        script.add(expanded(SchemaVersion.FINISH));
        return script;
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
        try (InputStream in = Objects.requireNonNull(Store.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
