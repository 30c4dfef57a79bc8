package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.engine.model.ServerReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL that the owner of the broker's tables runs where the broker itself has {@code migrate=false}. */
public record DbaScript(Database database, String schema) {
    /**
     * Brings the schema to this release's version. On PostgreSQL it is one transaction, which fails while an older
     * server runs. Embedded Derby lets nobody in while one does.
     *
     * @param from the version that it is at; 0 for none
     * @param role who is to be granted what the broker needs; without one, the grants are a comment
     */
    public String text(int from, @Nullable String role) {
        List<String> statements = new ArrayList<>();
        if (from == 0) {
            statements.add(SchemaScripts.createSchema(database, schema));
        } else if (from < SchemaScripts.VERSION && database == Database.POSTGRES) {
            statements.addAll(List.of(SchemaInstaller.lock(schema), migrationGuard(from)));
        }
        statements.addAll(SchemaScripts.statements(database, schema, from));
        if (role != null) {
            statements.addAll(grants(role));
        }
        if (database == Database.POSTGRES) {
            statements.add(0, "BEGIN ISOLATION LEVEL READ COMMITTED");
            statements.add("COMMIT");
        }
        return statements.stream().map(statement -> statement + ";\n\n").collect(Collectors.joining())
                + (role == null ? grantsAsComment() : "");
    }

    /** All that a broker needs of tables that it does not own. They name no table, so they hold for every version. */
    public List<String> grants(String role) {
        if (database == Database.DERBY) {
            throw new BrokerException("On Derby the broker compresses its tables, which no grant allows;"
                    + " let it connect as the user who owns them.");
        }
        String end = "SCHEMA " + database.quoted(schema) + " TO \"" + role.replace("\"", "\"\"") + '"';
        return Stream.of(
                        "USAGE ON ",
                        "SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN ",
                        "USAGE ON ALL SEQUENCES IN ",
                        "EXECUTE ON ALL FUNCTIONS IN ")
                .map(what -> "GRANT " + what + end)
                .toList();
    }

    /** The grants for a reader, who has yet to name the role. */
    public String grantsAsComment() {
        return database == Database.DERBY
                ? ""
                : "-- Unless the broker's role owns the tables, it needs these grants, and again after each migration.\n"
                        + "-- 'parley schema --grant-to ROLE' fills in its name.\n"
                        + grants("ROLE").stream()
                                .map(grant -> "-- " + grant + ";\n")
                                .collect(Collectors.joining());
    }

    private String migrationGuard(int from) {
        String guard = String.format(Locale.ROOT, """
                DO $$ BEGIN
                    IF (SELECT MAX(version) FROM parley.schema_version) <> %1$s THEN
                        RAISE EXCEPTION 'This script is for a schema of version %1$s.';
                    END IF;
                    IF EXISTS (%2$s) THEN
                        RAISE EXCEPTION 'A server of an older release is running. Stop it; if it was killed, wait %3$s seconds.';
                    END IF;
                END $$""", from, OlderServers.REPORTS, ServerReport.SILENCE_MILLIS / 1000);
        return database.inSchema(guard, schema);
    }
}
