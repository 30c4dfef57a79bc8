package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.view.ViewDefinition;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.Programs;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A broker with {@code migrate=false}, whose role has nothing but what {@code parley schema} grants. */
@Timeout(300)
class GrantsTest {
    private static final String DEFINITIONS = """
            CREATE QUEUE Front WITH RETENTION = ON
            CREATE QUEUE Back WITH POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER)
            CREATE SERVICE Client ON QUEUE Front
            CREATE SERVICE Shop ON QUEUE Back ([DEFAULT])
            CREATE TOPIC News FROM SERVICE Client
            CREATE SUBSCRIPTION Everything ON TOPIC News TO SERVICE 'Shop'
            """;

    /** Notes what it is sent, and fails on one text. */
    public static final class Shop implements ServiceProgram {
        final List<String> handled = new CopyOnWriteArrayList<>();

        @OnMessage
        public void handle(String text) {
            if (text.equals("poison")) {
                throw new IllegalStateException("Not for sale");
            }
            handled.add(text);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePrintedGrantsAreEnough(boolean byCommand) {
        String role = PostgresCluster.uniqueName();
        try (TestDatabase database = DatabaseKind.POSTGRESQL.newDatabase()) {
            database.execute("CREATE ROLE " + role);
            try {
                database.execute("ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC");
                if (byCommand) {
                    Invocation.of("schema", "--url", database.url(), "--grant-to", role, "--migrate")
                            .succeeded();
                } else {
                    database.execute(Invocation.of("schema", "--database", "postgresql", "--grant-to", role)
                            .succeeded()
                            .out());
                }
                work(TestDatabase.at(database.url() + "&options=-c%20role=" + role), role);
            } finally {
                database.execute("DROP OWNED BY " + role);
                database.execute("DROP ROLE " + role);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theyAreOnMysqlToo(boolean byCommand) throws Exception {
        String user = "limited" + byCommand;
        DatabaseKind kind = DatabaseKind.mysql();
        try (TestDatabase database = kind.newDatabase()) {
            database.execute("CREATE TABLE secret (id INTEGER)");
            database.execute("CREATE USER " + user + "@'127.0.0.1' IDENTIFIED BY '"
                    + database.installSettings().get("password") + "'");
            String account = user + "@127.0.0.1";
            if (byCommand) {
                Invocation.of("schema", "--url", database.url(), "--grant-to", account, "--migrate")
                        .succeeded();
            } else {
                runInClient(
                        database,
                        Invocation.of("schema", "--database", kind.label(), "--grant-to", account)
                                .succeeded()
                                .out());
            }
            TestDatabase limited = TestDatabase.at(database.url().replace("user=parley", "user=" + user));
            assertThat(limited.column("SHOW TABLES")).isNotEmpty().doesNotContain("secret");
            work(limited, account);
        }
    }

    private static void runInClient(TestDatabase database, String script) throws Exception {
        var address = URI.create(database.url().substring("jdbc:".length()));
        var command = new ProcessBuilder(
                Programs.require("mariadb"),
                "--no-defaults",
                "--host=" + address.getHost(),
                "--port=" + address.getPort(),
                "--user=parley",
                address.getPath().substring(1));
        command.environment().put("MYSQL_PWD", database.installSettings().get("password"));
        Process client = command.redirectErrorStream(true).start();
        try (var input = client.getOutputStream()) {
            input.write(script.getBytes(StandardCharsets.UTF_8));
        }
        String printed = new String(client.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(client.waitFor()).as(printed).isZero();
    }

    @Test
    void withoutARoleTheGrantsAreAComment() {
        assertThat(Invocation.of("schema", "--database", "postgresql")
                        .succeeded()
                        .out())
                .contains("\n-- GRANT USAGE ON ALL SEQUENCES IN SCHEMA \"parley\" TO ")
                .doesNotContain("\nGRANT");
    }

    private static void work(TestDatabase limited, String role) {
        var shop = new Shop();
        try (limited;
                var log = new Logged();
                var platform = new TestPlatform(limited);
                Engine engine = Engine.start(EngineSettings.DEFAULT.withMigrate(false), platform.host());
                BrokerConnection connection = engine.createConnection()) {
            assertThat(limited.column("SELECT current_user")).containsExactly(role);
            engine.deploy("shop.war", List.of(ScriptSource.of("broker.sql", DEFINITIONS)));
            engine.activate(ReaderSettings.of("Back"), Program.of(shop));

            Dialog dialog = connection.newDialog("Client", "Shop").begin();
            dialog.send("DEFAULT", Body.text("long".repeat(500_000)));
            dialog.send("DEFAULT", Body.text("poison"));
            dialog.setTimer(Duration.ofSeconds(1));
            connection
                    .channel("Client", "Shop", "DEFAULT")
                    .send(note("keyed").withKey("k").withDeduplicationId("1"));
            connection.topic("News").publish(note("published"));
            connection.newDialog("Client", "Nowhere").begin().send("DEFAULT", Body.text("held"));
            limited.execute(
                    "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body_text)"
                            + " VALUES ('Client', 'Shop', 'DEFAULT', 'DEFAULT', 'posted')");

            Awaitility.await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> {
                assertThat(shop.handled).hasSize(4).contains("keyed", "published", "posted");
                assertThat(connection.admin().failures(9)).hasSize(1);
                assertThat(limited.number("SELECT COUNT(*) FROM parley.server")).isOne();
                assertThat(connection.queue("Front").peek(9)).isNotEmpty();
            });
            for (ViewDefinition<?> view : ViewDefinition.inSql()) {
                limited.column("SELECT * FROM parley." + view.name());
            }
            assertThat(connection.admin().diagnose()).isNotEmpty();
            connection
                    .admin()
                    .discard(List.of(connection.admin().failures(1).get(0).id()));
            dialog.end();
            engine.clock().advance(Duration.ofDays(40));
            engine.runHousekeeping();
            connection.admin().execute("ALTER DATABASE CURRENT SET NEW_BROKER");

            assertThat(limited.number("SELECT COUNT(*) FROM parley.side")).isZero();
            assertThat(log.of("PRLY0003")).isEmpty();
        }
    }

    private static Message note(String text) {
        return Message.of("DEFAULT", Body.text(text));
    }
}
