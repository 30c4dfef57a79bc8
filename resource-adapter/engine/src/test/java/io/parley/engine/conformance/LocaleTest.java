package io.parley.engine.conformance;

import static io.parley.engine.conformance.Conformance.BY_HAND;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.labels;
import static io.parley.engine.conformance.Conformance.note;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.Side;
import io.parley.engine.Engine;
import io.parley.engine.model.view.ViewDefinition;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A broker in a JVM whose defaults are unusual: Turkish has a dotless i, and Arabic its own digits. */
class LocaleTest {
    @ParameterizedTest
    @CsvSource({"DERBY, tr, TR", "DERBY, ar, EG", "POSTGRESQL, tr, TR", "POSTGRESQL, ar, EG"})
    void nothingDependsOnTheDefaults(DatabaseKind kind, String language, String country, @TempDir Path folder)
            throws Exception {
        String defaults = "-XX:TieredStopAtLevel=1 -Dfile.encoding=US-ASCII -Duser.timezone=Asia/Kathmandu"
                + " -Duser.language=" + language + " -Duser.country=" + country;
        if (kind == DatabaseKind.DERBY) {
            Fork.run(folder, 0, defaults, LocaleTest.class, "jdbc:derby:memory:broker;create=true");
            return;
        }
        try (TestDatabase database = kind.newDatabase()) {
            Fork.run(folder, 0, defaults, LocaleTest.class, database.url());
        }
    }

    public static void main(String[] arguments) {
        try (var logged = new Logged();
                var platform = new TestPlatform(TestDatabase.at(arguments[0]))) {
            try (Engine engine = Engine.start(BY_HAND, platform.host())) {
                send(engine.createConnection(), platform);
                engine.runHousekeeping();
            }
            try (Engine engine = Engine.start(BY_HAND, platform.host())) {
                lookAndReceive(engine.createConnection(), platform);
                engine.clock().advance(Duration.ofDays(2));
                engine.runHousekeeping();
            }
            assertThat(logged.of("PRLY0003")).as("failures of background work").isEmpty();
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void send(BrokerConnection broker, TestPlatform platform) {
        broker.admin().execute(SharedDatabase.DEFINITIONS);
        Dialog client = broker.newDialog("Client", "Server").contract("Talk").begin();
        client.send(note("dialog ıİ"));
        assertThat(take(broker, platform)).containsExactly("dialog ıİ");
        broker.findDialog(client.conversationId(), Side.TARGET).orElseThrow().end();
        client.end();

        for (int i = 0; i < 2; i++) {
            broker.channel("Client", "Server", "Talk")
                    .send(note("channel ١").withKey("İ").withDeduplicationId("once"));
        }
        platform.database()
                .execute(
                        "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, message_key,"
                                + " body_text) VALUES ('Client', 'Server', 'Talk', 'Note', 'İ', 'outbox é')");
    }

    private static void lookAndReceive(BrokerConnection broker, TestPlatform platform) {
        BrokerAdmin admin = broker.admin();
        assertThat(admin.queueStatus(SERVER).depth()).isEqualTo(2);
        assertThat(admin.execute("select count(*) from SERVERQUEUE").get(0).rows())
                .hasToString("[[2]]");
        assertThat(admin.failures(10)).isEmpty();
        lookThroughSql(admin, platform.database());
        assertThat(take(broker, platform)).containsExactly("channel ١", "outbox é");
        assertThat(admin.diagnose()).isEmpty();
    }

    private static void lookThroughSql(BrokerAdmin admin, TestDatabase database) {
        admin.execute("CREATE QUEUE Inbox CREATE SERVICE Mail ON QUEUE Inbox CREATE USER Iris WITHOUT LOGIN"
                + " CREATE ROUTE Inward AUTHORIZATION Iris WITH ADDRESS = 'LOCAL'");
        ViewDefinition.inSql().forEach(view -> database.column("SELECT * FROM parley." + view.name()));
        assertThat(
                        database.column(
                                "SELECT q.name FROM parley.services s JOIN parley.service_queues q ON q.object_id = s.service_queue_id WHERE s.name = 'Mail'"))
                .containsExactly("Inbox");
        assertThat(database.column("SELECT name FROM parley.routes WHERE principal_id > 1"))
                .containsExactly("Inward");
    }

    private static List<String> take(BrokerConnection broker, TestPlatform platform) {
        return labels(platform.inTransaction(() -> broker.queue(SERVER).receive(10)));
    }
}
