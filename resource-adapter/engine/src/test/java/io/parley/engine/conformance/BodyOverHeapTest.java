package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.FailedMessage;
import io.parley.OnMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.io.ByteArrayInputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** A handler that takes as an array a body which the heap cannot hold. */
@Timeout(300)
class BodyOverHeapTest {
    private static final int MEGABYTES = 100;

    @ParameterizedTest
    @OnEachDatabase
    void itsAttemptsAreCounted(DatabaseKind kind, @TempDir Path folder) throws Exception {
        try (TestDatabase database =
                kind == DatabaseKind.DERBY ? TestDatabase.at("jdbc:derby:large;create=true") : kind.newDatabase()) {
            assertThat(Fork.run(folder, 0, "-Xmx96m -XX:TieredStopAtLevel=1", BodyOverHeapTest.class, database.url()))
                    .contains("parked after 2 attempts", "read it as an InputStream");
        }
    }

    public static void main(String[] arguments) {
        try (var platform = new TestPlatform(TestDatabase.at(arguments[0]));
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            BrokerConnection broker = engine.createConnection();
            broker.admin()
                    .execute(SharedDatabase.DEFINITIONS + "ALTER QUEUE ServerQueue WITH POISON_MESSAGE_HANDLING"
                            + " (MAX_ATTEMPTS = 2, RETRY_DELAY = 0, ACTION = PARK)");
            var block = new byte[1 << 20];
            var blocks = Stream.generate(() -> new ByteArrayInputStream(block))
                    .limit(MEGABYTES)
                    .toList();
            broker.newDialog("Client", "Server")
                    .contract("Talk")
                    .begin()
                    .send("Note", Body.stream(new SequenceInputStream(Collections.enumeration(blocks))));
            engine.activate(ReaderSettings.of(Conformance.SERVER), Program.of(new Object() {
                @OnMessage
                public void handle(byte[] body) {}
            }));
            Conformance.eventually(() -> assertThat(platform.workers().isIdle()).isTrue());
            FailedMessage failure = broker.admin().failures(1).get(0);
            assertThat(failure.state()).isEqualTo(FailedMessage.State.PARKED);
            System.out.println("parked after " + failure.attempts() + " attempts: " + failure.reason());
        }
    }
}
