package io.parley.engine.compatibility;

import static io.parley.engine.conformance.Conformance.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerConnection;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A broker whose clock starts at one fixed time ahead, so that nothing in a fixture falls due as the years pass. */
final class FutureBroker implements AutoCloseable {
    private static final Instant START = Instant.parse("2100-01-01T00:00:00Z");

    final TestPlatform platform;
    final Engine engine;
    final BrokerConnection connection;

    FutureBroker(TestDatabase database) {
        this(database, START);
    }

    FutureBroker(TestDatabase database, Instant start) {
        platform = new TestPlatform(database);
        NetworkSettings network =
                new NetworkSettings(true, "127.0.0.1", 0, null, Duration.ofMillis(150), Duration.ofSeconds(5));
        engine = Engine.start(Conformance.BY_HAND.withNetwork(network), platform.host());
        engine.clock().advance(Duration.between(Instant.now(), start));
        connection = engine.createConnection();
    }

    void sql(String script) {
        connection.admin().execute(script);
    }

    long count(String rows) {
        return (Long) connection
                .admin()
                .execute("SELECT COUNT(*) FROM " + rows)
                .get(0)
                .rows()
                .get(0)
                .get(0);
    }

    /** Opens an endpoint on loopback to anyone, and returns its address. */
    String listen() {
        sql("""
                CREATE ENDPOINT Link STATE = STARTED AS TCP (LISTENER_PORT = 4022)
                    FOR SERVICE_BROKER (ENCRYPTION = DISABLED);
                GRANT CONNECT ON ENDPOINT::Link TO public;""");
        eventually(() -> {
            engine.runHousekeeping();
            assertThat(engine.transport().address()).isPresent();
        });
        return "TCP://127.0.0.1:"
                + engine.transport().address().map(InetSocketAddress::getPort).orElseThrow();
    }

    void advance(Duration time) {
        engine.clock().advance(time);
        engine.runHousekeeping();
    }

    /** Receives all that is ready. It ends a dialog after the peer's end, an error, a timer or the text "last". */
    List<String> drain(String queue) {
        List<String> all = new ArrayList<>();
        for (boolean more = true; more; ) {
            more = platform.inTransaction(() -> {
                List<ReceivedMessage> messages = connection.queue(queue).receive(1);
                for (ReceivedMessage message : messages) {
                    String label = Conformance.label(message);
                    all.add(label);
                    if (label.matches("end|error .*|timer|last")) {
                        message.dialog().end();
                    }
                }
                return !messages.isEmpty();
            });
        }
        return all;
    }

    @Override
    public void close() {
        try (platform) {
            engine.close();
        }
    }
}
