package io.parley.engine.store.postgres;

import io.parley.BrokerException;
import io.parley.engine.model.ServerReport;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.schema.OlderServers;
import io.parley.engine.store.schema.SchemaDialect;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.store.views.ViewDialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Schemas on PostgreSQL. Nothing here outlasts a transaction, so it works behind a pooler. */
final class PostgresSchemas implements SchemaDialect {
    private static final Layout LAYOUT = new Layout(
            List.of("catalog", "dialogs", "transport", "patterns", "servers", "postgres"),
            List.of("postgres-before", "tables", "postgres"),
            List.of(
                    "postgres-snapshots",
                    "postgres-sides",
                    "postgres-messages",
                    "postgres-claims",
                    "postgres-leases",
                    "postgres-patterns",
                    "views"),
            List.of("postgres-after"));

    // A relation, column, function, primary key or other object is there already.
    private static final Set<String> DUPLICATES = Set.of("42P07", "42701", "42723", "42P16", "42710");
    // A relation, column, function or other object has gone.
    private static final Set<String> MISSING = Set.of("42P01", "42703", "42883", "42704");

    private static final String RECENT_REPORTS = "SELECT name, seen_at FROM parley.server"
            + " WHERE seen_at > extract(epoch FROM clock_timestamp()) * 1000 - " + ServerReport.SILENCE_MILLIS;

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public ViewDialect views() {
        return new PostgresViews();
    }

    @Override
    public <T> T exclusively(DirectConnection db, Work<T> work) throws SQLException {
        db.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        db.execute(lock(db.schema()));
        return work.run();
    }

    @Override
    public boolean hasSchema(DirectConnection db) throws SQLException {
        return db.exists("SELECT FROM pg_namespace WHERE nspname = ?", db.folded(db.schema()));
    }

    @Override
    public boolean hasTable(DirectConnection db, String table) throws SQLException {
        return db.exists("SELECT FROM pg_tables WHERE schemaname = ? AND tablename = ?", db.folded(db.schema()), table);
    }

    @Override
    public void requireMigratable(DirectConnection db, SchemaScripts migration) throws SQLException {
        if (!db.exists(
                "SELECT FROM pg_class WHERE oid = 'parley.broker'::regclass AND pg_has_role(relowner, 'USAGE')")) {
            throw new BrokerException("Schema " + db.schema() + " can be migrated only by the owner of its tables;"
                    + " run 'parley schema --migrate' as that user.");
        }
        OlderServers.requireSilent(db, RECENT_REPORTS);
    }

    @Override
    public boolean isFailureOfRepeat(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return DUPLICATES.contains(state) || MISSING.contains(state);
    }

    /** One transaction, which fails while an older server runs. */
    @Override
    public List<String> dbaScript(SchemaScripts scripts, List<String> grants) {
        List<String> script = new ArrayList<>(List.of("BEGIN ISOLATION LEVEL READ COMMITTED"));
        if (scripts.from() > 0 && scripts.from() < SchemaScripts.VERSION) {
            script.add(lock(scripts.schema()));
            script.add(scripts.dialect().inSchema(migrationGuard(scripts.from()), scripts.schema()));
        }
        script.addAll(scripts.statements());
        script.addAll(grants);
        script.add("COMMIT");
        return script;
    }

    /** They name no table, so they hold for every version. */
    @Override
    public List<String> grants(SchemaScripts creation, String role) {
        String end =
                "SCHEMA " + creation.dialect().quoted(creation.schema()) + " TO \"" + role.replace("\"", "\"\"") + '"';
        return Stream.of(
                        "USAGE ON ",
                        "SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN ",
                        "USAGE ON ALL SEQUENCES IN ",
                        "EXECUTE ON ALL FUNCTIONS IN ")
                .map(what -> "GRANT " + what + end)
                .toList();
    }

    private static String migrationGuard(int from) {
        return String.format(Locale.ROOT, """
                DO $$ BEGIN
                    IF (SELECT MAX(version) FROM parley.schema_version) <> %1$s THEN
                        RAISE EXCEPTION 'This script is for a schema of version %1$s.';
                    END IF;
                    IF EXISTS (%2$s) THEN
                        RAISE EXCEPTION 'A server of an older release is running. Stop it; if it was killed, wait %3$s seconds.';
                    END IF;
                END $$""", from, RECENT_REPORTS, ServerReport.SILENCE_MILLIS / 1000);
    }

    /** Every release takes this lock before it reads the version. */
    private static String lock(String schema) {
        return "SELECT pg_advisory_xact_lock(hashtextextended('" + schema + " schema', 0))";
    }
}
