package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.parley.Dialog;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import io.parley.engine.transport.wire.Wire.Packet;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Brokers and proxies on loopback, which last for one test. */
abstract class Network {
    static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("parley.test.patience", 120));
    static final Duration FIRST_RETRY = Duration.ofMillis(150);
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    @TempDir
    Path folder;

    /** For the brokers that are made from now on. */
    Duration firstRetry = FIRST_RETRY;

    /** Whether those brokers start with empty key stores in the folder, as a test that changes keys needs. */
    boolean ownKeys;

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @AfterEach
    void closeAll() throws Exception {
        opened.stream()
                .filter(TestPlatform.class::isInstance)
                .forEach(platform -> ((TestPlatform) platform).closeSessions());
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    <T extends AutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }

    TestNode node(String name) {
        return node(name, DatabaseKind.DERBY);
    }

    TestNode node(String name, DatabaseKind kind) {
        return server(name, spare(kind)).withService(name);
    }

    /** A database for a test that changes nothing in it but the broker's rows. */
    TestDatabase spare(DatabaseKind kind) {
        return keep(SpareDatabase.borrow(kind)).database();
    }

    /** Another engine, on a database that may already hold a broker. Those of one name share a key store. */
    TestNode server(String name, TestDatabase database) {
        return keep(new TestNode(name, keep(new TestPlatform(database)), settings(name)));
    }

    EngineSettings settings(String name) {
        return EngineSettings.DEFAULT
                .withPollInterval(Duration.ofMillis(200))
                .withNetwork(new NetworkSettings(true, "127.0.0.1", 0, null, firstRetry, TIMEOUT)
                        .withKeyStore(
                                ownKeys ? folder.resolve(name + ".p12") : SharedKeys.store(name), TestNode.PASSWORD));
    }

    FaultyProxy proxyTo(TestNode node) throws IOException {
        return keep(new FaultyProxy(node::port));
    }

    /** Whether a packet in clear is an answer that says what has been stored. */
    static boolean isAcknowledgement(Packet packet) {
        return packet.getReturning() && packet.getClear().hasReceived();
    }

    /** From now on, the proxy loses each acknowledgement that does not come with a message. */
    static void loseAcknowledgements(FaultyProxy proxy) {
        proxy.packets(packet -> isAcknowledgement(packet) ? List.of() : List.of(packet));
    }

    /** Gives both sides what a dialog with full security from one to the other needs. */
    static void secure(TestNode initiator, TestNode target) {
        for (TestNode node : List.of(initiator, target)) {
            if (node.value("SELECT CERT_ID('mine')") == null) {
                node.withCertificate("mine", "AUTHORIZATION me");
            }
        }
        String importing =
                "CREATE USER %1$s WITHOUT LOGIN; CREATE CERTIFICATE %1$s AUTHORIZATION %1$s FROM BINARY = %2$s;";
        initiator.sql(
                importing + "CREATE REMOTE SERVICE BINDING B TO SERVICE '%1$s' WITH USER = %1$s",
                target.name,
                target.certificate("mine"));
        target.sql(
                importing + "GRANT SEND ON SERVICE::%3$s TO %1$s",
                initiator.name,
                initiator.certificate("mine"),
                target.name);
    }

    static void awaitStatus(Dialog dialog, int number) {
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("(error " + number + ")"));
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .untilAsserted(assertion);
    }
}
