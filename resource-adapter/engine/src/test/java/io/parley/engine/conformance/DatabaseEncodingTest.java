package io.parley.engine.conformance;

import static io.parley.engine.conformance.Conformance.BY_HAND;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.assertRefused;
import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.note;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A PostgreSQL database whose encoding is not UTF8. */
class DatabaseEncodingTest {
    static Stream<Arguments> texts() {
        return Stream.of(
                arguments("LATIN1", "é", "€"),
                arguments("EUC_JP", "茶", "\u00A6"),
                arguments("SQL_ASCII", "€ ", "€".repeat(85) + "   "));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("texts")
    void textIsKeptOrRefused(String encoding, String kept, String refused) {
        onDatabase(encoding, (engine, platform) -> {
            BrokerConnection broker = engine.createConnection();
            Channel channel = broker.channel("Client", "Server", "Talk");
            String cause = "the database's encoding cannot keep";
            assertRefused(0, () -> channel.send(note("a").withKey(refused)), cause);
            assertRefused(
                    0,
                    () -> channel.sendAll(
                            List.of(note("a").withKey(refused), note("b").withKey(refused))),
                    cause);
            assertRefused(
                    0,
                    () -> broker.newDialog("Client", "Server").groupKey(refused).begin(),
                    cause);
            assertRefused(0, () -> broker.admin().execute("CREATE QUEUE [" + refused + "]"), cause);
            channel.send(note("😀" + refused).withKey(kept).withHeader(kept, kept));

            assertThat(take(engine, platform)).singleElement().satisfies(message -> {
                assertThat(message.key()).contains(kept);
                assertThat(message.headers()).isEqualTo(Map.of(kept, kept));
                assertThat(message.body().asText()).isEqualTo("😀" + refused);
            });
        });
    }

    @Test
    void anOutboxRowKeepsTheHeadersThatItHasInEscapes() {
        onDatabase("LATIN1", (engine, platform) -> {
            platform.database().execute("""
                    INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, headers, body_text)
                    VALUES ('Client', 'Server', 'Talk', 'Note', '{"toll": "\\u20ac"}', 'euro'),
                           ('Client', 'Server', 'Talk', 'Note', NULL, 'plain')""");
            engine.runHousekeeping();

            assertThat(List.of(take(engine, platform), take(engine, platform)))
                    .flatExtracting(messages -> messages)
                    .extracting(ReceivedMessage::headers)
                    .containsExactlyInAnyOrder(Map.of("toll", "€"), Map.of());
        });
    }

    @Test
    void anOutboxRowIsSetAsideThoughTheReasonQuotesWhatCannotBeStored() {
        onDatabase("LATIN1", (engine, platform) -> {
            platform.database().execute("""
                    INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body)
                    VALUES ('Client', 'Server', 'Talk', 'Document', '\\x3ce88cb63e'),
                           ('Client', 'Server', 'Talk', 'Note', 'plain')""");

            engine.runHousekeeping();

            assertThat(take(engine, platform)).hasSize(1);
            assertThat(reasons(engine)).singleElement().asString().contains("\\u8336");
        });
    }

    @Test
    void aHeldMessageIsSetAsideThoughTheReasonQuotesWhatCannotBeStored() {
        onDatabase("LATIN1", (engine, platform) -> {
            BrokerConnection broker = engine.createConnection();
            broker.admin().pause(SERVER);
            broker.newDialog("Client", "Server").contract("Talk").begin().send("Document", Body.xml("<茶>"));
            broker.admin().resume(SERVER);

            engine.runHousekeeping();

            assertThat(reasons(engine)).singleElement().asString().contains("\\u8336");
        });
    }

    @Test
    void anUnhandledErrorIsSetAsideThoughItsDescriptionCannotBeStored() {
        onDatabase("LATIN1", (engine, platform) -> {
            BrokerConnection broker = engine.createConnection();
            Dialog client =
                    broker.newDialog("Client", "Server").contract("Talk").begin();
            client.send(note("a"));
            client.endWithError(1, "over 40 €");

            engine.activate(ReaderSettings.of(SERVER), Program.of(new Probe()));

            eventually(
                    () -> assertThat(reasons(engine)).singleElement().asString().endsWith("over 40 \\u20ac"));
        });
    }

    private static List<String> reasons(Engine engine) {
        return engine.admin().failures(10).stream().map(FailedMessage::reason).toList();
    }

    private static void onDatabase(String encoding, BiConsumer<Engine, TestPlatform> steps) {
        try (TestDatabase database = PostgresCluster.get().newDatabase(encoding)) {
            SharedDatabase.install(database);
            try (var platform = new TestPlatform(database);
                    Engine engine = Engine.start(BY_HAND, platform.host())) {
                steps.accept(engine, platform);
            }
        }
    }

    private static List<ReceivedMessage> take(Engine engine, TestPlatform platform) {
        return platform.inTransaction(
                () -> engine.createConnection().queue(SERVER).receive(10));
    }
}
