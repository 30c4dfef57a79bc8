package io.parley.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Every race in the other tests is only as true as these fixtures. */
class TestPlatformTest {
    @ParameterizedTest
    @OnEachDatabase
    void sessionsHaveTransactionsOfTheirOwnAndAreSeenToWait(DatabaseKind kind) {
        try (TestDatabase database = kind.newDatabase();
                var platform = new TestPlatform(database)) {
            database.execute("CREATE TABLE account (balance INT)");
            database.execute("INSERT INTO account VALUES (0)");
            Session one = platform.newSession();
            Session other = platform.newSession();

            assertThatThrownBy(() -> one.blocked(() -> platform.update("UPDATE account SET balance = balance + 1")))
                    .hasMessageContaining("should have waited");
            Pending<Void> waiting = other.blocked(() -> platform.update("UPDATE account SET balance = balance + 10"));
            assertThat(platform.connectionsInUse()).isEqualTo(2);
            one.rollback();
            waiting.result();
            other.commit();

            assertThat(database.number("SELECT balance FROM account")).isEqualTo(10);
            assertThat(platform.connectionsInUse()).isZero();
        }
    }

    @Test
    void derbyOnDiskOutlivesItsShutdown(@TempDir Path folder) {
        try (TestDatabase database = Derby.onDisk(folder.resolve("db"))) {
            database.execute("CREATE TABLE shop.kept (n INT)");
            database.execute("INSERT INTO shop.kept VALUES (1)");
        }
        try (TestDatabase database = Derby.onDisk(folder.resolve("db"))) {
            assertThat(database.rowCounts("shop")).containsOnlyKeys("kept").containsValue(1L);
        }
    }
}
