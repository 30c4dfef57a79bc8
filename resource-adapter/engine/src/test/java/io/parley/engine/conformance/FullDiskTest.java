package io.parley.engine.conformance;

import static io.parley.engine.conformance.Conformance.BY_HAND;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.Channel;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.TransientBrokerException;
import io.parley.engine.Engine;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.Programs;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Databases whose files the operating system really refuses to grow, and a Derby that someone else has. */
@Timeout(300)
class FullDiskTest {
    private static final int BODY = 1 << 20;

    @Test
    void derbyKeepsWhatItAcceptedAndLetsNoSecondAdapterIn(@TempDir Path folder) throws Exception {
        List<String> limited = List.of(Programs.require("prlimit"), "--fsize=" + 5 * BODY);
        Path files = folder.resolve("database");
        String url = "jdbc:derby:" + files;
        try (TestDatabase database = Derby.onDisk(files)) {
            SharedDatabase.install(database);
        }

        String printed = Fork.runUnder(limited, folder, 0, "-XX:TieredStopAtLevel=1", FullDiskTest.class, url);

        assertThat(printed).contains("refused: The database's disk is full");
        int accepted = Integer.parseInt(printed.replaceFirst("(?s).*accepted: (\\d+).*", "$1"));
        try (TestDatabase database = Derby.onDisk(files);
                var platform = new TestPlatform(database);
                Engine engine = Engine.start(BY_HAND, platform.host())) {
            try (var otherwiseSpelt = new TestPlatform(database, "jdbc:derby:" + folder + "/./database/../database")) {
                assertRefused(0, () -> Engine.start(BY_HAND, otherwiseSpelt.host()), "already running");
            }
            assertThat(Fork.run(folder, 0, "-XX:TieredStopAtLevel=1", FullDiskTest.class, url))
                    .contains("refused: Another process has the Derby database open");
            assertAllAreThere(platform, engine, accepted);
        }
    }

    @Test
    void postgresKeepsWhatItAcceptedAndGoesOnOnceThereIsRoom() throws Exception {
        assumeTrue(System.getProperty(PostgresCluster.URL_PROPERTY) == null, "It limits the tests' own PostgreSQL");
        try (TestDatabase database = DatabaseKind.POSTGRESQL.newDatabase()) {
            SharedDatabase.install(database);
            try (var platform = new TestPlatform(database);
                    Engine engine = Engine.start(BY_HAND, platform.host())) {
                var accepted = new AtomicInteger();
                // Above the size of a log segment, and in the middle of a page, so that a write falls short.
                limitFiles(database, String.valueOf(17 * BODY + 4096));

                assertThatThrownBy(() -> fill(engine, accepted))
                        .isInstanceOf(TransientBrokerException.class)
                        .hasMessageContaining("The database's disk is full");

                limitFiles(database, "unlimited");
                assertAllAreThere(platform, engine, accepted.get());
            }
        }
    }

    public static void main(String[] arguments) {
        var accepted = new AtomicInteger();
        try {
            fill(Engine.start(BY_HAND, new TestPlatform(TestDatabase.at(arguments[0])).host()), accepted);
        } catch (BrokerException e) {
            e.printStackTrace();
            System.out.println("accepted: " + accepted + ", refused: " + e.getMessage());
        }
        Runtime.getRuntime().halt(0);
    }

    private static void fill(Engine engine, AtomicInteger accepted) {
        Channel channel = engine.createConnection().channel("Client", "Server", "Talk");
        for (; accepted.get() < 100; accepted.incrementAndGet()) {
            channel.send(Message.of("Note", Body.bytes(noise(accepted.get()))).withKey("key"));
        }
    }

    private static void assertAllAreThere(TestPlatform platform, Engine engine, int accepted) {
        assertThat(accepted).isBetween(1, 99);
        BrokerConnection broker = engine.createConnection();
        broker.channel("Client", "Server", "Talk")
                .send(Message.of("Note", Body.bytes(noise(accepted))).withKey("key"));
        platform.commit(() -> {
            List<ReceivedMessage> received = broker.queue(SERVER).receive(Conformance.ALL);
            assertThat(received).hasSize(accepted + 1);
            for (int i = 0; i < received.size(); i++) {
                assertThat(Arrays.mismatch(received.get(i).body().asBytes(), noise(i)))
                        .isEqualTo(-1);
            }
        });
    }

    private static byte[] noise(int seed) {
        var bytes = new byte[BODY];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static void limitFiles(TestDatabase database, String bytes) throws Exception {
        for (String pid : database.column("SELECT pid FROM pg_stat_activity"
                + " WHERE datname = current_database() AND backend_type = 'client backend'")) {
            var command = new ArrayList<String>();
            if (System.getProperty("user.name").equals("root")) {
                command.addAll(List.of(Programs.require("runuser"), "-u", "nobody", "--"));
            }
            command.addAll(List.of(Programs.require("prlimit"), "--pid", pid, "--fsize=" + bytes + ":"));
            // A session of the pool that set up the schema may be just ending.
            new ProcessBuilder(command).start().waitFor();
        }
    }
}
