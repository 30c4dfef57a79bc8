package io.parley.engine.compatibility;

import static io.parley.engine.conformance.Conformance.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.FailedMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** This release and the real build of the last one, on one database. */
@Timeout(600)
class LastReleaseTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void nothingIsLostRepeatedOrReorderedAfterItWasKilledUnderLoad(DatabaseKind kind) throws Exception {
        try (var last = new LastRelease(kind, folder)) {
            last.killAfter("The load is at its height", "load");

            try (TestDatabase database = last.open();
                    var broker = new FutureBroker(database, Instant.now().plus(Duration.ofHours(2)))) {
                assertThat(database.number("SELECT SUM(out_of_turn) FROM handled"))
                        .isZero();
                List<FailedMessage> parked = broker.connection.admin().failures(10_000).stream()
                        .filter(failure -> failure.state() == FailedMessage.State.PARKED)
                        .toList();
                assertThat(parked)
                        .isNotEmpty()
                        .allMatch(failure -> failure.reason().contains("for good"));
                broker.connection
                        .admin()
                        .retry(parked.stream().map(FailedMessage::id).toList());

                assertGives(broker, "Waiter", waiting(database, "timer", "handled.n", "sent.n"));
                assertGives(broker, "Client", waiting(database, "echo", "0", "handled.n"));
                assertGives(broker, "Server", waiting(database, "dialog', 'echo", "handled.n", "sent.n"));
                assertGives(broker, "Worker", waiting(database, "channel", "handled.n", "sent.n"));
                assertThat(broker.count("sys.dead_letters") + broker.count("sys.transmission_queue"))
                        .isZero();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void itRefusesAHalfMigratedSchema(DatabaseKind kind) throws Exception {
        try (var last = new LastRelease(kind, folder)) {
            last.run(0, "backlog", "10", "5");

            assertRefusedHalfWay(last);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void itRefusesAHalfMadeSchema(DatabaseKind kind) throws Exception {
        try (var last = new LastRelease(kind, folder)) {
            try (TestDatabase database = last.open()) {
                database.execute("CREATE SCHEMA parley");
            }

            assertRefusedHalfWay(last);
        }
    }

    private static void assertRefusedHalfWay(LastRelease last) throws Exception {
        try (TestDatabase database = last.open()) {
            MigrationTest.stopHalfWay(database);
        }
        assertThat(last.run(1, "backlog", "10", "5")).contains("this Parley knows only 1");
        try (TestDatabase database = last.open()) {
            new FutureBroker(database).close();
        }
    }

    /** By the program's ledger: for each stream of these kinds, the labels of its messages between two counts. */
    private static Map<String, List<String>> waiting(TestDatabase database, String kinds, String from, String to) {
        Map<String, List<String>> waiting = new HashMap<>();
        String query = "SELECT sent.stream, " + from + ", " + to + ", last_label FROM sent"
                + " JOIN handled ON handled.stream = sent.stream WHERE kind IN ('" + kinds + "') AND " + from + " < "
                + to;
        for (String row : Structure.rows(database, query)) {
            String[] cells = row.split(" \\| ", -1);
            int end = Integer.parseInt(cells[2]);
            waiting.put(
                    cells[0],
                    IntStream.range(Integer.parseInt(cells[1]), end)
                            .mapToObj(n -> n == end - 1 && !cells[3].isEmpty() ? cells[3] : String.valueOf(n))
                            .toList());
        }
        return waiting;
    }

    private static void assertGives(FutureBroker broker, String queue, Map<String, List<String>> expected) {
        assertThat(expected).as(queue).isNotEmpty();
        Map<String, List<String>> received = new HashMap<>();
        eventually(() -> {
            broker.engine.runHousekeeping();
            boolean more = true;
            while (more) {
                more = broker.platform.inTransaction(() -> receive(broker, queue, received));
            }
            assertThat(received).as(queue).isEqualTo(expected);
        });
    }

    private static boolean receive(FutureBroker broker, String queue, Map<String, List<String>> received) {
        List<ReceivedMessage> messages = broker.connection.queue(queue).receive(50);
        for (ReceivedMessage message : messages) {
            String stream = message.key()
                    .orElseGet(() -> message.dialog().conversationId().toString());
            received.computeIfAbsent(stream, name -> new ArrayList<>())
                    .add(Conformance.label(message).strip());
        }
        return !messages.isEmpty();
    }
}
