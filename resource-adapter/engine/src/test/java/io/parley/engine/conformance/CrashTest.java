package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerQueue;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** A JVM that dies in the middle of a delivery. */
@Timeout(300)
class CrashTest {
    private static final int CRASHED = 77;

    @ParameterizedTest
    @OnEachDatabase
    void whatWasCommittedIsKeptAndTheRestIsDeliveredAgain(DatabaseKind kind, @TempDir Path folder) throws Exception {
        try (TestDatabase database = Fork.databaseAfter(
                        kind,
                        folder,
                        url -> Fork.run(folder, CRASHED, "-XX:TieredStopAtLevel=1", CrashTest.class, url));
                var platform = new TestPlatform(database);
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            BrokerQueue queue = engine.createConnection().queue(Conformance.SERVER);
            engine.clock().advance(ofHours(2));
            engine.runHousekeeping();

            assertThat(database.column("SELECT entry FROM ledger")).containsExactly("handled");
            assertThat(platform.inTransaction(() -> queue.receive(Conformance.ALL, Pending.PATIENCE)))
                    .extracting(Conformance::label)
                    .containsExactly("timer", "fatal", "behind");
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        TestDatabase database = TestDatabase.at(arguments[0]);
        database.execute("CREATE TABLE ledger (entry VARCHAR(100))");
        var platform = new TestPlatform(database);
        Engine engine = Engine.start(Conformance.BY_HAND, platform.host());
        engine.createConnection().admin().execute(SharedDatabase.DEFINITIONS);
        Conformance.send(
                engine.createConnection()
                        .newDialog("Client", "Server")
                        .contract("Talk")
                        .begin(),
                "handled",
                "fatal",
                "behind");
        engine.activate(ReaderSettings.of(Conformance.SERVER), Program.of(new Probe(message -> {
            platform.update("INSERT INTO ledger VALUES (?)", Conformance.label(message));
            if (Conformance.label(message).equals("fatal")) {
                Runtime.getRuntime().halt(CRASHED);
            }
            message.dialog().setTimer(ofHours(1));
        })));
        Thread.sleep(Pending.PATIENCE.toMillis());
        System.exit(1);
    }
}
