package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.BrokerConnection;
import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A message that kills each JVM that handles it. */
@Timeout(600)
class CrashLoopTest {
    private static final int CRASHED = 77;
    private static final int INNOCENT = 20;

    /** The first crash is a surprise. Then come the two attempts and, if there is one, the handler of failures. */
    @ParameterizedTest
    @CsvSource({"DERBY, single, 3", "POSTGRESQL, batch, 3", "MARIADB, single, 3", "POSTGRESQL, on failure, 4"})
    void itReachesItsPoisonActionAndTheInnocentAreNotCharged(
            DatabaseKind kind, String program, int crashes, @TempDir Path folder) throws Exception {
        Path files = folder.resolve("database");
        try (TestDatabase shared = kind == DatabaseKind.DERBY ? null : kind.newDatabase()) {
            Consumer<Consumer<TestDatabase>> open = use -> {
                try (TestDatabase own = shared == null ? Derby.onDisk(files) : null) {
                    use.accept(shared == null ? own : shared);
                }
            };
            open.accept(CrashLoopTest::fill);
            String url = shared == null ? "jdbc:derby:" + files : shared.url();

            for (int run = 0; run <= crashes; run++) {
                Fork.run(
                        folder,
                        run < crashes ? CRASHED : 0,
                        "-XX:TieredStopAtLevel=1",
                        CrashLoopTest.class,
                        url,
                        program,
                        String.valueOf(run));
            }

            open.accept(database -> withBroker(database, broker -> {
                assertThat(broker.admin().failures(99))
                        .extracting(
                                FailedMessage::state,
                                FailedMessage::attempts,
                                failure -> failure.message().body().asText())
                        .containsExactly(tuple(State.DEAD_LETTER, 2, "fatal"));
                assertThat(broker.admin().failures(1).get(0).reason()).contains("The server ended");
                assertThat(database.column("SELECT entry FROM ledger"))
                        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, INNOCENT)
                                .mapToObj(i -> i + " at attempt 1")
                                .toList());
            }));
        }
    }

    private static void fill(TestDatabase database) {
        SharedDatabase.install(database);
        withBroker(database, broker -> {
            broker.admin()
                    .execute("ALTER QUEUE ServerQueue WITH POISON_MESSAGE_HANDLING"
                            + " (MAX_ATTEMPTS = 2, ACTION = DEAD_LETTER)");
            for (int i = 0; i < INNOCENT; i++) {
                var dialog =
                        broker.newDialog("Client", "Server").contract("Talk").begin();
                Conformance.send(dialog, i == 2 ? new String[] {"2", "fatal"} : new String[] {String.valueOf(i)});
            }
        });
    }

    private static void withBroker(TestDatabase database, Consumer<BrokerConnection> use) {
        try (var platform = new TestPlatform(database);
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            use.accept(engine.createConnection());
        }
    }

    public static void main(String[] arguments) {
        var platform = new TestPlatform(TestDatabase.at(arguments[0]));
        try (Engine engine = Engine.start(EngineSettings.DEFAULT, platform.host())) {
            engine.clock().advance(ofHours(Long.parseLong(arguments[2])));
            Probe.Behaviour handle = message -> {
                if (Conformance.label(message).equals("fatal")) {
                    Runtime.getRuntime().halt(CRASHED);
                }
                platform.update(
                        "INSERT INTO ledger VALUES (?)",
                        Conformance.label(message) + " at attempt " + message.attempt());
            };
            engine.activate(ReaderSettings.of(Conformance.SERVER), Program.of(program(arguments[1], handle)));
            Conformance.eventually(() -> assertThat(engine.createConnection()
                            .admin()
                            .queueStatus(Conformance.SERVER)
                            .depth())
                    .isZero());
        }
        System.exit(0);
    }

    private static Object program(String kind, Probe.Behaviour handle) {
        return switch (kind) {
            case "single" -> new Probe(handle);
            case "batch" ->
                new Object() {
                    @OnMessage
                    public void handle(List<ReceivedMessage> messages) throws Throwable {
                        for (ReceivedMessage message : messages) {
                            handle.handle(message);
                        }
                    }
                };
            default ->
                new Probe(handle) {
                    @OnFailure
                    public void failed(ReceivedMessage message) throws Throwable {
                        handle.handle(message);
                    }
                };
        };
    }
}
