package io.parley.adoption;

import static io.parley.adoption.Manual.block;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import io.parley.standalone.StandaloneBroker;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's steps of backup and restore, with the backup taken from a broker that is in a transaction. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The manual's commands are for a Unix shell")
@Tag("long")
@Timeout(300)
class BackupIT {
    @TempDir
    Path folder;

    @Test
    void postgresql() throws Exception {
        try (TestDatabase shop = DatabaseKind.POSTGRESQL.newDatabase()) {
            URI address = URI.create(shop.url().substring("jdbc:".length()));
            String name = address.getPath().substring(1);
            String copy = PostgresCluster.uniqueName();
            String restored = shop.url().replace(name, copy);
            var environment = new HashMap<>(Map.of("PGHOST", address.getHost(), "PARLEY_URL", restored));
            environment.put("PGPORT", String.valueOf(address.getPort() < 0 ? 5432 : address.getPort()));
            Pattern.compile("[?&](user|password)=([^&]*)")
                    .matcher(shop.url())
                    .results()
                    .forEach(part -> environment.put("PG" + part.group(1).toUpperCase(Locale.ROOT), part.group(2)));
            var shell = new CommandRunner(folder, environment);

            UUID dialog = work(
                    shop.url(),
                    broker -> shell.run(block("operations.md", "pg_dump").replace("shop", name)));
            try {
                shell.run(
                        block("operations.md", "createdb").replace("shop", name).replace("restored", copy));
                assertRestored(restored, dialog);

                shell.run(Archive.parley() + block("operations.md", "echo 'ALTER DATABASE"));
                try (var broker = StandaloneBroker.builder(restored).start()) {
                    assertThat(broker.createConnection().dialog(dialog).state()).isEqualTo(DialogState.ERROR);
                }
            } finally {
                shop.execute("DROP DATABASE IF EXISTS " + copy + " WITH (FORCE)");
            }
        }
    }

    @Test
    void derby() throws Exception {
        Path data = Files.createDirectories(folder.resolve("wildfly/standalone/data"));
        String backups = folder.resolve("backups").toString();
        UUID dialog;
        try (TestDatabase database = Derby.onDisk(data.resolve("parley"))) {
            dialog = work(
                    database.url(),
                    broker -> execute(
                            broker, block("operations.md", "CALL SYSCS_UTIL").replace("/backups", backups)));
        }
        new CommandRunner(folder, Map.of("JBOSS_HOME", folder.resolve("wildfly").toString()))
                .run(block("operations.md", "cd \"$JBOSS_HOME").replace("/backups", backups));
        try (TestDatabase database = Derby.onDisk(data.resolve("parley"))) {
            assertRestored(database.url(), dialog);
        }
    }

    /** Commits one order before the backup, and one that is under way during it. Returns their dialog. */
    private static UUID work(String url, Consumer<StandaloneBroker> backUp) {
        try (var broker = StandaloneBroker.builder(url).start()) {
            BrokerConnection connection = broker.createConnection();
            connection.admin().apply("CREATE QUEUE Orders; CREATE SERVICE Orders ON QUEUE Orders ([DEFAULT])");
            execute(broker, "CREATE TABLE orders (name VARCHAR(20))");
            Dialog dialog = connection.newDialog("Orders", "Orders").begin();
            broker.inTransaction(() -> place(broker, dialog, "before"));
            broker.inTransaction(() -> {
                place(broker, dialog, "during");
                CompletableFuture.runAsync(() -> backUp.accept(broker)).join();
            });
            return dialog.handle();
        }
    }

    private static void assertRestored(String url, UUID dialog) {
        try (var broker = StandaloneBroker.builder(url).migrate(false).start();
                TestDatabase database = TestDatabase.at(url)) {
            BrokerConnection connection = broker.createConnection();
            broker.inTransaction(() -> place(broker, connection.dialog(dialog), "after"));
            assertThat(broker.callInTransaction(() -> connection.queue("Orders").receive(10)))
                    .extracting(message -> message.body().asText())
                    .containsExactly("before", "after");
            assertThat(database.column("SELECT name FROM orders")).containsExactlyInAnyOrder("before", "after");
        }
    }

    private static void place(StandaloneBroker broker, Dialog dialog, String order) {
        execute(broker, "INSERT INTO orders VALUES ('" + order + "')");
        dialog.send(MessageTypes.DEFAULT, Body.text(order));
    }

    private static void execute(StandaloneBroker broker, String sql) {
        try (Connection connection = broker.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql + " failed", e);
        }
    }
}
