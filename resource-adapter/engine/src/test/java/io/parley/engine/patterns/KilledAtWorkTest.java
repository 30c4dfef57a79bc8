package io.parley.engine.patterns;

import static io.parley.engine.conformance.Conformance.ALL;
import static io.parley.engine.conformance.Conformance.CLIENT;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.labels;
import static io.parley.engine.conformance.Conformance.note;
import static io.parley.engine.conformance.Conformance.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.AuditEntry;
import io.parley.BrokerConnection;
import io.parley.Message;
import io.parley.MessageSelector;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.conformance.SharedDatabase;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Executions;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** A JVM that dies amid an erasure, a call under a rate, a request and the expiry of messages, all at once. */
@Timeout(600)
class KilledAtWorkTest {
    private static final int CRASHED = 77;
    private static final int PAIRS = 260;
    private static final int EXPIRING = 210;
    private static final MessageSelector ANN = MessageSelector.header("customer", "ann");
    private static final ReaderSettings RATED = new ReaderSettings("Rated", 1, 1, 1, 0);

    @ParameterizedTest
    @OnEachDatabase
    void theNextServerGoesOnWithEach(DatabaseKind kind, @TempDir Path folder) throws Exception {
        try (TestDatabase database = Fork.databaseAfter(
                        kind,
                        folder,
                        url -> Fork.run(folder, CRASHED, "-XX:TieredStopAtLevel=1", KilledAtWorkTest.class, url));
                var platform = new TestPlatform(database);
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            engine.clock().advance(Duration.ofMinutes(10));
            assertErasureCanBeRunAgain(platform, engine.createConnection());
            assertEachExpiresOnceAndTheLateReplyIsKept(platform, engine);
            assertTheCutCallCounts(engine);
        }
    }

    private static void assertErasureCanBeRunAgain(TestPlatform platform, BrokerConnection broker) {
        AuditEntry cutShort = broker.admin().audit(1).get(0);
        assertThat(cutShort.finished()).isFalse();
        assertThat(cutShort.affected()).isBetween(1L, PAIRS - 1L);

        assertThat(broker.admin().erase(ANN)).isEqualTo(PAIRS - cutShort.affected());

        assertThat(labels(platform.inTransaction(() -> broker.queue(SERVER).receive(ALL))))
                .containsExactlyElementsOf(texts("bob ", PAIRS));
    }

    private static void assertEachExpiresOnceAndTheLateReplyIsKept(TestPlatform platform, Engine engine) {
        BrokerConnection broker = engine.createConnection();
        assertThat(broker.admin().failures(ALL)).hasSizeBetween(1, EXPIRING - 1);
        platform.commit(() -> send(broker.queue("Asked").receive(1).get(0).dialog(), "reply"));

        engine.runHousekeeping();

        assertThat(broker.admin().failures(ALL))
                .filteredOn(letter -> letter.reason().contains("time to live"))
                .extracting(letter -> letter.message().body().asText())
                .containsExactlyInAnyOrderElementsOf(texts("stale ", EXPIRING));
        assertThat(broker.admin().failures(ALL))
                .filteredOn(letter -> letter.message().body().asText().equals("reply"))
                .singleElement()
                .satisfies(letter -> assertThat(letter.queue()).isEqualTo(CLIENT));
        assertThat(labels(broker.queue("Stale").peek(ALL))).containsExactly("fresh");
        assertThat(broker.queue("Asked").peek(ALL))
                .extracting(ReceivedMessage::type)
                .containsExactly(MessageTypes.END_DIALOG);
    }

    private static void assertTheCutCallCounts(Engine engine) {
        var probe = new Probe();
        Readers readers = engine.activate(RATED, Program.of(probe));
        engine.runHousekeeping();
        eventually(() -> assertThat(readers.running()).isZero());
        assertThat(probe.calls).isEmpty();

        engine.clock().advance(Duration.ofHours(1));

        eventually(() -> {
            engine.runHousekeeping();
            assertThat(probe.calls).containsExactly("cut", "waiting");
        });
    }

    private static List<String> texts(String start, int count) {
        return IntStream.range(0, count).mapToObj(i -> start + i).toList();
    }

    private static void leaveWork(BrokerConnection broker) {
        broker.admin().execute(SharedDatabase.DEFINITIONS + """
                CREATE QUEUE Rated WITH ACTIVATION (MAX_RATE = 2 PER HOUR); CREATE SERVICE Rated ON QUEUE Rated (Talk);
                CREATE QUEUE Asked; CREATE SERVICE Asked ON QUEUE Asked (Talk);
                CREATE QUEUE Stale; CREATE SERVICE Stale ON QUEUE Stale (Talk)""");
        List<Message> mixed = texts("bob ", PAIRS).stream()
                .flatMap(text -> List.of(note(text), note("ann").withHeader("customer", "ann")).stream())
                .toList();
        broker.newDialog("Client", "Server").contract("Talk").begin().sendAll(mixed);
        send(broker.newDialog("Client", "Rated").contract("Talk").begin(), "done", "cut", "waiting");
        var stale = send(broker.newDialog("Client", "Stale").contract("Talk").begin(), "fresh");
        stale.sendAll(texts("stale ", EXPIRING).stream()
                .map(text -> note(text).withTimeToLive(Duration.ofMinutes(1)))
                .toList());

        broker.newDialog("Client", "Asked").contract("Talk").request(note("ask"), Duration.ofMinutes(5));
    }

    public static void main(String[] arguments) {
        var platform = new TestPlatform(TestDatabase.at(arguments[0]));
        var stuck = new Semaphore(0);
        Runnable hang = () -> {
            stuck.release();
            new Semaphore(0).acquireUninterruptibly();
        };
        var batches = new AtomicInteger();
        var letters = new AtomicInteger();
        DataSource deadly = Executions.watch(platform.dataSource(), sql -> {
            if (sql.matches("(?s).*UPDATE \\S*audit_entry.*") && batches.incrementAndGet() == 2) {
                hang.run();
            } else if (sql.matches("(?s).*INSERT INTO \\S*dead_letter.*")
                    && letters.incrementAndGet() == EXPIRING - 1) {
                Runtime.getRuntime().halt(CRASHED);
            }
        });
        Engine engine = Engine.start(Conformance.BY_HAND, platform.host(deadly, platform.workers()));
        engine.clock().stop();
        leaveWork(engine.createConnection());
        CompletableFuture.runAsync(() -> engine.createConnection().admin().erase(ANN));
        stuck.acquireUninterruptibly();
        engine.activate(RATED, Program.of(new Probe(message -> {
            if (Conformance.label(message).equals("cut")) {
                hang.run();
            }
        })));
        stuck.acquireUninterruptibly();
        engine.clock().advance(Duration.ofMinutes(2));
        engine.runHousekeeping();
        System.exit(1);
    }
}
