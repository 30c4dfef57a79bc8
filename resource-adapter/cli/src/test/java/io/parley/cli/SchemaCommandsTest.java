package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.compatibility.Fixture;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.standalone.StandaloneBroker;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each command may do to the broker's tables. */
@Timeout(600)
class SchemaCommandsTest {
    private static final String DEFINITIONS = "CREATE QUEUE Q CREATE SERVICE S ON QUEUE Q ([DEFAULT])";
    private static final List<String> LOOKING = List.of(
            "status", "peek Q", "peek --failed", "diagnose", "diagnose --from S --to S", "export", "apply - --dry-run");
    private static final List<String> OPERATING = List.of("pause Q", "resume Q", "retry --all Q", "discard --all Q");
    private static final String NOW = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

    @TempDir
    Path folder;

    @ParameterizedTest
    @OnEachDatabase
    void aMistypedSchemaIsAnErrorAndIsNotCreated(DatabaseKind kind) {
        try (TestDatabase database = kind.newDatabase()) {
            Stream.concat(LOOKING.stream(), OPERATING.stream())
                    .forEach(line -> assertFails(
                            parley(database.url(), line + " --schema parlay"), "no broker in schema parlay"));

            assertThat(database.rowCounts("parlay")).isEmpty();
        }
    }

    @Test
    void onlyACommandThatDefinesCreatesADerbyDatabase() {
        String url = "jdbc:derby:" + folder.resolve("shop") + ";create=true";

        Stream.of(LOOKING, OPERATING, List.of("apply - --no-migrate"))
                .flatMap(List::stream)
                .forEach(line -> assertFails(parley(url, line), "not found"));
        assertThat(folder).isEmptyDirectory();

        parley(url, "apply -").succeeded();
        assertThat(parley(url, "export").succeeded().out()).contains("CREATE QUEUE");
    }

    @Test
    void lookingWritesNoRow() {
        try (TestDatabase database = DatabaseKind.POSTGRESQL.newDatabase()) {
            database.execute(parley(database.url(), "schema").succeeded().out());
            List<String> empty = rows(database);
            assertFails(parley(database.url(), "diagnose"), "no broker has run on them");
            parley(database.url(), "apply - --dry-run").succeeded();
            assertThat(rows(database)).isEqualTo(empty);

            parley(database.url(), "apply -").succeeded();
            List<String> defined = rows(database);
            LOOKING.forEach(line -> parley(database.url(), line).succeeded());
            assertThat(rows(database)).isEqualTo(defined);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void onlyTheSchemaCommandMigrates(DatabaseKind kind) {
        try (TestDatabase database = ofFirstVersion(kind)) {
            Stream.of(LOOKING, OPERATING, List.of("apply -", "run -", "shell"))
                    .flatMap(List::stream)
                    .forEach(line -> assertFails(parley(database.url(), line), "is at version 1", "schema --migrate"));

            assertThat(parley(database.url(), "schema --migrate").succeeded().out())
                    .contains("migrated from version 1");
            parley(database.url(), "run -").succeeded();
        }
    }

    @Test
    void nothingMigratesUnderAnOlderServerUntilItHasGone() {
        try (TestDatabase database = ofFirstVersion(DatabaseKind.POSTGRESQL)) {
            database.execute("INSERT INTO parley.server VALUES (gen_random_uuid(), '7@old', 0, " + NOW + ", 0, NULL)");
            ScheduledExecutorService server = Executors.newSingleThreadScheduledExecutor();
            try {
                var reporting = server.scheduleWithFixedDelay(
                        () -> database.execute("UPDATE parley.server SET seen_at = " + NOW),
                        0,
                        100,
                        TimeUnit.MILLISECONDS);
                assertFails(parley(database.url(), "schema --migrate"), "older release is running", "7@old");
                assertThatThrownBy(
                                () -> StandaloneBroker.builder(database.url()).start())
                        .hasMessageContaining("7@old");
                assertThatThrownBy(() -> runPrintedMigration(database))
                        .hasMessageContaining("older release is running");
                assertThat(version(database)).isOne();
                assertThat(reporting.cancel(false)).isTrue();
            } finally {
                server.shutdownNow();
            }

            // The last report stays, as that of a server that was killed.
            StandaloneBroker.builder(database.url()).start().close();
            assertThat(version(database)).isEqualTo(SchemaScripts.VERSION);
        }
    }

    @Test
    void anOlderAdapterInTheSameJvmKeepsDerbyFromBeingMigrated() {
        try (TestDatabase database = ofFirstVersion(DatabaseKind.DERBY)) {
            String claim = "io.parley.derby.in-use:"
                    + database.column("VALUES SYSCS_UTIL.SYSCS_GET_DATABASE_NAME()")
                            .get(0) + ":parley";
            System.setProperty(claim, "true");
            try {
                assertThatThrownBy(
                                () -> StandaloneBroker.builder(database.url()).start())
                        .hasMessageContaining("older release is running");
            } finally {
                System.clearProperty(claim);
            }
            assertThat(version(database)).isOne();
        }
    }

    @Test
    void thePrintedMigrationRunsOnlyOnItsVersion() throws SQLException {
        try (TestDatabase database = ofFirstVersion(DatabaseKind.POSTGRESQL)) {
            runPrintedMigration(database);

            parley(database.url(), "apply - --no-migrate").succeeded();
            assertThatThrownBy(() -> runPrintedMigration(database)).hasMessageContaining("a schema of version 1");
        }
    }

    private static void runPrintedMigration(TestDatabase database) throws SQLException {
        try (Connection connection = database.connect();
                var statement = connection.createStatement()) {
            statement.execute(
                    parley(database.url(), "schema --from 1").succeeded().out());
        }
    }

    private static TestDatabase ofFirstVersion(DatabaseKind kind) {
        return Fixture.emptyTables(kind, 1);
    }

    private static long version(TestDatabase database) {
        return database.number("SELECT MAX(version) FROM parley.schema_version");
    }

    /** Every row of the schema, with the transaction that wrote it. */
    private static List<String> rows(TestDatabase database) {
        return database.rowCounts("parley").keySet().stream()
                .flatMap(table ->
                        database
                                .column("SELECT xmin || ' ' || t::text FROM parley." + table + " t ORDER BY 1")
                                .stream())
                .toList();
    }

    private static Invocation parley(String url, String line) {
        return Invocation.of(Map.of("PARLEY_URL", url), DEFINITIONS, (Object[]) line.split(" "));
    }

    private static void assertFails(Invocation invocation, String... cause) {
        assertThat(invocation.err()).contains(cause);
        assertThat(invocation.out()).isEmpty();
        assertThat(invocation.exit()).isOne();
    }
}
