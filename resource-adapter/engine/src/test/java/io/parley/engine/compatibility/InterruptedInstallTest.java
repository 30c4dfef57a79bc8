package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerException;
import io.parley.engine.store.schema.SchemaInstaller;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Creating and migrating are cut off at every point in turn, and each time the next attempt goes on. */
@Timeout(600)
class InterruptedInstallTest {
    static Stream<Arguments> databases() {
        return DatabaseKind.tested().stream()
                .flatMap(kind -> Stream.of(KilledConnections.Ddl.values())
                        .filter(ddl -> !kind.isMysql() || ddl == KilledConnections.Ddl.BY_ITSELF)
                        .map(ddl -> Arguments.of(kind, ddl)));
    }

    static Stream<Arguments> databasesOfVersionOne() {
        return Stream.of(DatabaseKind.DERBY, DatabaseKind.POSTGRESQL)
                .flatMap(kind -> Stream.of(KilledConnections.Ddl.values()).map(ddl -> Arguments.of(kind, ddl)));
    }

    @ParameterizedTest
    @MethodSource("databases")
    void creation(DatabaseKind kind, KilledConnections.Ddl ddl) throws Exception {
        try (TestDatabase interrupted = kind.newDatabase();
                TestDatabase undisturbed = kind.newDatabase()) {
            installWithKills(interrupted, ddl, 0);

            Fixture.install(undisturbed);
            assertSame(interrupted, undisturbed);
        }
    }

    @ParameterizedTest
    @MethodSource("databasesOfVersionOne")
    void migration(DatabaseKind kind, KilledConnections.Ddl ddl) throws Exception {
        try (TestDatabase interrupted = Fixture.restored(kind, 1);
                TestDatabase undisturbed = Fixture.restored(kind, 1)) {
            MigrationTest.addRemoteDialogs(interrupted, 3);
            MigrationTest.addRemoteDialogs(undisturbed, 3);

            Set<String> points = installWithKills(interrupted, ddl, 1);

            assertThat(points).anyMatch(point -> point.matches("COMMIT after .* SET last_handle = .*"));
            Fixture.install(undisturbed);
            assertSame(interrupted, undisturbed);
            interrupted.execute("DELETE FROM parley.remote_dialog WHERE service_name = 'added'");
            WorkFinisher.runOn(interrupted);
        }
    }

    /** Returns the points at which it was cut off. */
    private static Set<String> installWithKills(TestDatabase database, KilledConnections.Ddl ddl, int from)
            throws SQLException {
        Structure before = Structure.of(database);
        try (Connection real = database.connect();
                Connection other = database.connect()) {
            var kills = new KilledConnections(real, ddl);
            boolean versioned = false;
            while (wasKilled(kills)) {
                versioned = versioned || database.rowCounts("parley").containsKey("schema_version");
                List<Integer> versions = versioned ? versions(database) : List.of();
                if (!versions.contains(SchemaScripts.VERSION)) {
                    assertThatThrownBy(() -> new SchemaInstaller(other, "parley").install(Allowed.VERIFY, List.of()))
                            .hasMessageMatching(".*(has not finished|has no broker|is at version 1 and).*");
                }
                // The last release refuses a number above its own. Until there is one, it must find what it expects.
                if (versions.stream().allMatch(version -> version <= from)) {
                    Structure.of(database).assertSameApartFromBookkeeping(before);
                }
            }
            assertThat(kills.points())
                    .hasSizeGreaterThan(3
                            * Fixture.scripts(database.kind(), from)
                                    .statements()
                                    .size());
            return kills.points();
        }
    }

    private static boolean wasKilled(KilledConnections kills) throws SQLException {
        try {
            new SchemaInstaller(kills.connect(), "parley", 1).install(Allowed.MIGRATE, List.of());
        } catch (SQLException | BrokerException e) {
            if (!kills.hasStruck()) {
                throw e;
            }
        }
        return kills.hasStruck();
    }

    private static List<Integer> versions(TestDatabase database) {
        return database.column("SELECT version FROM parley.schema_version").stream()
                .map(Integer::valueOf)
                .toList();
    }

    private static void assertSame(TestDatabase actual, TestDatabase expected) {
        Structure.of(actual).assertSameAs(Structure.of(expected));
        for (String table : expected.rowCounts("parley").keySet()) {
            String all = "SELECT * FROM parley." + table;
            assertThat(Structure.rows(actual, all))
                    .as(table)
                    .containsExactlyInAnyOrderElementsOf(Structure.rows(expected, all));
        }
    }
}
