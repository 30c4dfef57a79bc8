package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.conformance.Conformance;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Prints how long a JVM with a small heap takes to migrate a backlog that the last release has left. */
@EnabledIfSystemProperty(named = "parley.test.backlog", matches = "\\d+")
class MigrationTimeTest {
    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void aBacklogIsMigratedInLittleMemory(DatabaseKind kind, @TempDir Path folder) throws Exception {
        int messages = Integer.getInteger("parley.test.backlog");
        int perDialog = Integer.getInteger("parley.test.perDialog", 10);
        try (var last = new LastRelease(kind, folder)) {
            last.run(0, "backlog", String.valueOf(messages), String.valueOf(perDialog));

            String printed = Fork.run(folder, 0, "-Xmx128m", Migration.class, last.url());

            System.out.printf("%s, %,d messages, %,d in each dialog:%n%s", kind, messages, perDialog, printed);
            try (TestDatabase database = last.open();
                    var broker = new FutureBroker(database, Instant.now())) {
                assertThat(database.number("SELECT COUNT(*) FROM parley.message"))
                        .isEqualTo(messages);
                assertThat(broker.platform.inTransaction(() -> Conformance.labels(
                                broker.connection.queue("Server").receive(1))))
                        .containsExactly("0".repeat(200));
            }
        }
    }

    static final class Migration {
        private Migration() {}

        public static void main(String[] arguments) throws SQLException {
            try (TestDatabase database = TestDatabase.at(arguments[0])) {
                // Derby boots at the first connection.
                database.execute("VALUES (1)");
                Instant start = Instant.now();
                assertThat(Fixture.install(database)).isOne();
                System.out.printf(
                        "The migration took %,d ms%n",
                        Duration.between(start, Instant.now()).toMillis());
            }
        }
    }
}
