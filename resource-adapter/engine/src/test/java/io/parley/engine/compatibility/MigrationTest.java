package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.cluster.PgBouncer;
import io.parley.engine.store.schema.SchemaInstaller;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A migration among other servers, and among what users have added to the database. */
@Timeout(300)
class MigrationTest {
    private static final String IN_THE_WAY = "CREATE TABLE parley.server_stall (mine INTEGER)";

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void serversThatStartTogetherMigrateOnce(DatabaseKind kind) throws Exception {
        try (TestDatabase database = Fixture.restored(kind, 1)) {
            installTogether(database);

            WorkFinisher.runOn(database);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void serversStartTogetherBehindAPooler(int from, @TempDir Path folder) throws Exception {
        DatabaseKind kind = DatabaseKind.POSTGRESQL;
        try (TestDatabase database = from == 0 ? kind.newDatabase() : Fixture.restored(kind, from);
                var pooler = new PgBouncer(database, folder)) {
            installTogether(TestDatabase.at(pooler.url()));

            assertIsLikeNew(database);
            assertThat(database.number("SELECT COUNT(*) FROM pg_locks JOIN pg_database d ON d.oid = database"
                            + " WHERE locktype = 'advisory' AND datname = current_database()"))
                    .isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void pagesCoverEveryRowOnce(DatabaseKind kind) throws Exception {
        try (TestDatabase database = Fixture.emptyTables(kind, 1);
                Connection connection = database.connect()) {
            addRemoteDialogs(database, 52);

            new SchemaInstaller(connection, "parley", 10).install(Allowed.MIGRATE, List.of());

            assertThat(database.number("SELECT COUNT(*) FROM parley.remote_dialog WHERE far_opened = true"))
                    .isEqualTo(52);
            if (kind == DatabaseKind.POSTGRESQL) {
                assertThat(database.column("SELECT COUNT(*) FROM parley.remote_dialog GROUP BY xmin::text"))
                        .containsExactlyInAnyOrder("10", "10", "10", "10", "10", "2");
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void aTableThatIsInTheWayIsNeverTakenForTheBrokers(DatabaseKind kind) throws Exception {
        try (TestDatabase database = Fixture.emptyTables(kind, 1)) {
            database.execute(IN_THE_WAY);
            try (Connection real = database.connect()) {
                for (int attempt = 0; attempt < 3; attempt++) {
                    assertThatThrownBy(() -> new SchemaInstaller(KilledConnections.committingDdl(real), "parley")
                                    .install(Allowed.MIGRATE, List.of()))
                            .hasMessageContainingAll("is unfinished", "server_stall", "already exists");
                }
            }

            database.execute("DROP TABLE parley.server_stall");
            Fixture.install(database);
            assertIsLikeNew(database);
        }
    }

    @Test
    void aBuildWithOtherStepsDoesNotGoOn() {
        try (TestDatabase database = halfMigrated(DatabaseKind.DERBY)) {
            database.execute("UPDATE parley.schema_progress SET checksum = 7");

            assertThatThrownBy(() -> Fixture.install(database)).hasMessageContaining("takes other steps");
        }
    }

    @Test
    void halfWayTheViewsRefuseQueriesAndOnlyAMigrationGoesOn() throws Exception {
        try (TestDatabase database = halfMigrated(DatabaseKind.POSTGRESQL);
                Connection connection = database.connect()) {
            assertThatThrownBy(() -> database.number("SELECT COUNT(*) FROM parley.queue_messages"))
                    .rootCause()
                    .hasMessageContaining("has not finished");
            assertThatThrownBy(() -> new SchemaInstaller(connection, "parley").install(Allowed.CREATE, List.of()))
                    .hasMessageContainingAll("migration of schema parley has not finished", "schema --migrate");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aStartGoesOnWhereADbasScriptForDerbyStopped(int from) throws Exception {
        DatabaseKind kind = DatabaseKind.DERBY;
        List<String> script = Fixture.scripts(kind, from).recordedStatements();
        for (int count : List.of(2, script.size() / 2, script.size() / 2 + 1, script.size() - 1, script.size())) {
            try (TestDatabase database = from == 0 ? kind.newDatabase() : Fixture.emptyTables(kind, from)) {
                script.subList(0, count).forEach(database::execute);

                Fixture.install(database);
                assertIsLikeNew(database);
            }
        }
    }

    @Test
    void usersViewsAndGrantsSurviveOnPostgres() throws Exception {
        try (TestDatabase database = Fixture.restored(DatabaseKind.POSTGRESQL, 1)) {
            List<String> views = database.column(
                    "SELECT viewname FROM pg_views WHERE schemaname = 'parley' AND viewname <> 'endpoint_state'");
            for (String view : views) {
                database.execute("CREATE VIEW public.my_" + view + " AS SELECT * FROM parley." + view);
                database.execute("GRANT SELECT ON parley." + view + " TO pg_monitor");
            }
            String sides = "SELECT conversation_handle, send_sequence, receive_sequence FROM my_conversation_endpoints";
            List<String> before = Structure.rows(database, sides);

            Fixture.install(database);

            assertThat(Structure.rows(database, sides)).isNotEmpty().hasSameElementsAs(before);
            assertThat(views).contains("queue_messages").allSatisfy(view -> {
                assertThat(database.number("SELECT COUNT(*) FROM my_" + view))
                        .isEqualTo(database.number("SELECT COUNT(*) FROM parley." + view));
                assertThat(database.column("SELECT has_table_privilege('pg_monitor', 'parley." + view + "', 'SELECT')"))
                        .containsExactly("t");
            });
        }
    }

    @Test
    void whatDependsOnAViewOfDerbyIsNamedBeforeAnythingChanges() throws Exception {
        try (TestDatabase database = Fixture.emptyTables(DatabaseKind.DERBY, 1)) {
            database.execute("CREATE TABLE tally (groups INTEGER)");
            database.execute("CREATE VIEW parley.mine AS SELECT name FROM parley.services");
            database.execute("CREATE VIEW backlog AS SELECT queue_name FROM parley.queue_messages");
            database.execute("CREATE TRIGGER counting AFTER DELETE ON tally"
                    + " INSERT INTO tally SELECT COUNT(*) FROM parley.conversation_groups");
            Structure before = Structure.of(database);

            assertThatThrownBy(() -> Fixture.install(database))
                    .hasMessageContainingAll(
                            "view APP.BACKLOG depends on PARLEY.QUEUE_MESSAGES",
                            "view PARLEY.MINE depends on PARLEY.SERVICES",
                            "trigger COUNTING depends on PARLEY.CONVERSATION_GROUPS");
            Structure.of(database).assertSameAs(before);

            List.of("DROP VIEW parley.mine", "DROP VIEW backlog", "DROP TRIGGER counting")
                    .forEach(database::execute);
            Fixture.install(database);
            assertIsLikeNew(database);
        }
    }

    @Test
    void aGrantOnAViewOfDerbyIsNotLostInSilence() {
        try (TestDatabase database = Fixture.emptyTables(DatabaseKind.DERBY, 1)) {
            database.execute("CALL SYSCS_UTIL.SYSCS_SET_DATABASE_PROPERTY('derby.database.sqlAuthorization', 'true')");
            assertThatThrownBy(() ->
                            TestDatabase.at(database.url() + ";shutdown=true").connect())
                    .hasMessageContaining("shutdown");
            try (TestDatabase reopened = TestDatabase.at(database.url())) {
                reopened.execute("GRANT SELECT ON parley.dead_letters TO auditor");

                assertThatThrownBy(() -> Fixture.install(reopened))
                        .hasMessageContaining("a grant to AUDITOR depends on PARLEY.DEAD_LETTERS");
            }
        }
    }

    @Test
    void aRoleThatDoesNotOwnTheTablesLeavesThemAsTheyAre() throws Exception {
        String role = PostgresCluster.uniqueName();
        try (TestDatabase database = Fixture.emptyTables(DatabaseKind.POSTGRESQL, 1);
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            database.execute("CREATE ROLE " + role + "; GRANT ALL ON SCHEMA parley TO " + role
                    + "; GRANT ALL ON ALL TABLES IN SCHEMA parley TO " + role);
            try {
                statement.execute("SET ROLE " + role);

                assertThatThrownBy(() -> new SchemaInstaller(connection, "parley").install(Allowed.MIGRATE, List.of()))
                        .hasMessageContaining("only by the owner");
                assertThat(database.column("SELECT version FROM parley.schema_version"))
                        .containsExactly("1");
            } finally {
                database.execute("DROP OWNED BY " + role + "; DROP ROLE " + role);
            }
        }
    }

    @Test
    void theLogShowsAMigrationsProgress() throws Exception {
        try (TestDatabase database = Fixture.emptyTables(DatabaseKind.DERBY, 1);
                var log = new Logged()) {
            Fixture.install(database);

            assertThat(log.of("PRLY0005")).first().asString().contains("from version 1: step 1 of ");
        }
    }

    /** Rows of version 1 that the migration changes in pages. Their handles are spread over the whole range. */
    static void addRemoteDialogs(TestDatabase database, int count) throws SQLException {
        try (Connection connection = database.connect();
                PreparedStatement insert = connection.prepareStatement("""
                        INSERT INTO parley.remote_dialog VALUES
                        (?, 'added', 'b', 'c', 0, 0, false, NULL, NULL, ?, 0, false, 0, 0, 0, NULL, 0, NULL, 0)""")) {
            for (int i = 0; i < count; i++) {
                Object id = database.kind().dialect().bindable(new UUID(i * 256L / count << 56, 0));
                insert.setObject(1, id);
                insert.setObject(2, id);
                insert.execute();
            }
        }
    }

    private static TestDatabase halfMigrated(DatabaseKind kind) {
        TestDatabase database = Fixture.emptyTables(kind, 1);
        stopHalfWay(database);
        return database;
    }

    /** Begins to create or migrate the schema, and fails after some of the steps. */
    static void stopHalfWay(TestDatabase database) {
        database.execute(IN_THE_WAY);
        assertThatThrownBy(() -> Fixture.install(database)).hasMessageContaining("is unfinished");
        database.execute("DROP TABLE parley.server_stall");
    }

    private static void installTogether(TestDatabase database) throws Exception {
        Callable<Integer> start = () -> Fixture.install(database);
        ExecutorService servers = Executors.newCachedThreadPool();
        try (var log = new Logged()) {
            for (Future<Integer> started : servers.invokeAll(Collections.nCopies(4, start))) {
                started.get();
            }
            assertThat(log.of("PRLY0002")).hasSize(1);
        } finally {
            servers.shutdown();
        }
    }

    private static void assertIsLikeNew(TestDatabase database) throws Exception {
        Structure.of(database).assertSameAs(Structure.ofNewSchema(database.kind()));
        assertThat(database.number("SELECT MAX(version) FROM parley.schema_version"))
                .isEqualTo(SchemaScripts.VERSION);
    }
}
