package io.parley.engine.store.mysql;

import static io.parley.engine.conformance.Conformance.BY_HAND;
import static io.parley.engine.conformance.Conformance.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.engine.Engine;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.PrivateMysql;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A setup that could not keep the promises is refused at start, with the reason. */
@Timeout(300)
class MysqlSetupTest {
    private final DatabaseKind kind = DatabaseKind.mysql();

    @Test
    void aTableOfAnotherEngineIsNamedAndAnApplicationsIsNot() {
        try (TestDatabase database = kind.newDatabase()) {
            database.execute("CREATE TABLE parley_history (id INTEGER) ENGINE=MyISAM");
            start(database, BY_HAND);
            database.execute("ALTER TABLE parley.message ENGINE=MyISAM");

            assertRefused(0, () -> start(database, BY_HAND), "[parley_message] must be InnoDB");
        }
    }

    @Test
    void aClusterWithSeveralPrimaries() {
        String[] options = kind == DatabaseKind.MYSQL
                ? new String[] {
                    "--plugin-load-add=group_replication.so",
                    "--loose-group-replication-single-primary-mode=OFF",
                    "--loose-group-replication-start-on-boot=OFF"
                }
                : galera();
        PrivateMysql server = PrivateMysql.launch(kind, options);
        try (TestDatabase database = TestDatabase.at(server.url())) {
            assertRefused(0, () -> start(database, BY_HAND), "several primaries", "row locks");
            assertThat(database.rowCounts("parley")).isEmpty();
        } finally {
            server.remove();
        }
    }

    // A cluster of one node, which listens for others on loopback only.
    private static String[] galera() {
        Path provider = Path.of("/usr/lib/galera/libgalera_smm.so");
        assumeTrue(Files.exists(provider), "Galera is not installed");
        return new String[] {
            "--wsrep-on=ON",
            "--wsrep-provider=" + provider,
            "--wsrep-cluster-address=gcomm://",
            "--binlog-format=ROW",
            "--wsrep-node-address=127.0.0.1",
            "--wsrep-provider-options=gmcast.listen_addr=tcp://127.0.0.1:0;gcache.size=1M"
        };
    }

    @Test
    void thePrivilegesThatTheManualNamesCreateTheSchema() {
        try (TestDatabase database = kind.newDatabase()) {
            database.execute("CREATE USER maker@'127.0.0.1' IDENTIFIED BY '"
                    + database.installSettings().get("password") + "'");
            database.execute("GRANT SELECT, INSERT, UPDATE, DELETE, EXECUTE, CREATE, ALTER, INDEX, DROP, CREATE VIEW,"
                    + " CREATE ROUTINE ON * TO maker@'127.0.0.1'");
            try (TestDatabase limited = TestDatabase.at(database.url().replace("user=parley", "user=maker"))) {
                start(limited, BY_HAND);

                assertThat(limited.number("SELECT COUNT(*) FROM parley.queue_messages"))
                        .isZero();
            }
        }
    }

    @Test
    void aPacketThatIsTooSmall() {
        try (TestDatabase database = kind.newDatabase()) {
            database.execute("SET GLOBAL max_allowed_packet = 4194304");
            try {
                assertRefused(0, () -> start(database, BY_HAND), "max_allowed_packet");
            } finally {
                database.execute("SET GLOBAL max_allowed_packet = 16777216");
            }
        }
    }

    @Test
    void aUrlThatWouldChangeTextOrNamesNoDatabase() {
        try (TestDatabase database = kind.newDatabase()) {
            String latin = database.url()
                    + (kind == DatabaseKind.MYSQL ? "&characterEncoding=ISO-8859-1" : "&initSql=SET NAMES latin1");
            assertRefused(0, () -> start(TestDatabase.at(latin), BY_HAND), "utf8mb4");
            assertRefused(
                    0,
                    () -> start(TestDatabase.at(database.url().replaceFirst("/\\w+\\?", "/?")), BY_HAND),
                    "names no database");
        }
    }

    @Test
    void theLongestNameOfASchemaWorksAndALongerOneIsRefused() {
        try (TestDatabase database = kind.newDatabase()) {
            start(database, BY_HAND.withSchema("s".repeat(22)));

            assertRefused(0, () -> start(database, BY_HAND.withSchema("s".repeat(23))), "over 22 characters");
        }
    }

    @Test
    void proceduresThatADumpLeftOutAreMadeAgainOrAskedFor() {
        try (TestDatabase database = kind.newDatabase()) {
            start(database, BY_HAND);
            database.execute("DROP PROCEDURE parley.take");

            assertRefused(0, () -> start(database, BY_HAND.withMigrate(false)), "lacks its procedures", "--migrate");
            start(database, BY_HAND);
            start(database, BY_HAND.withMigrate(false));
        }
    }

    private static void start(TestDatabase database, EngineSettings settings) {
        try (var platform = new TestPlatform(database)) {
            Engine.start(settings, platform.host()).close();
        }
    }
}
