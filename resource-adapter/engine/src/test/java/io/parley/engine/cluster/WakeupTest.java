package io.parley.engine.cluster;

import static io.parley.engine.conformance.Conformance.CLIENT;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.label;
import static io.parley.engine.conformance.Conformance.note;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Probe;
import io.parley.engine.host.Host;
import io.parley.engine.host.Workers;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Session;
import io.parley.engine.testing.TestPlatform;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Wake-ups between servers whose poll never comes. */
class WakeupTest extends OnOneDatabase {
    private static final Duration NEVER = Duration.ofHours(1);

    private Eavesdropper listener;

    @Override
    DatabaseKind kind() {
        return DatabaseKind.POSTGRESQL;
    }

    @BeforeEach
    void listen() throws SQLException {
        listener = new Eavesdropper(database);
    }

    @AfterEach
    void stopListening() throws SQLException {
        if (listener != null) {
            listener.close();
        }
    }

    @Test
    void aSendADelayAndAChangeOfDefinitionsEachWakeTheOtherServer() {
        Member asking = join();
        echoOn(join());

        talk(asking);

        asking.newDialog().begin().send(note("late").withDelay(Duration.ofMillis(300)));
        assertThat(asking.receive(CLIENT)).containsExactly("re: late");

        asking.broker().admin().execute("ALTER QUEUE ServerQueue WITH ACTIVATION (STATUS = OFF)");
        asking.send("held");
        asking.broker().admin().execute("ALTER QUEUE ServerQueue WITH ACTIVATION (STATUS = ON)");
        assertThat(asking.receive(CLIENT)).containsExactly("re: held");
    }

    @Test
    void aServerListensAgainAfterItsConnectionIsCutAndMakesUpForWhatItMissed() throws SQLException {
        echoOn(join());
        int session = listener.await("HELLO").getPID();
        Member asking = join();
        talk(asking);
        listener.say("NEWS not-a-server 0 1");
        listener.say("");

        database.execute("SELECT pg_terminate_backend(" + session + ", 60000)");

        talk(asking);
    }

    @Test
    void aServerThatIsAloneSendsNothing() throws SQLException {
        Member alone = join();
        listener.await("HELLO");

        IntStream.range(0, 20).forEach(i -> alone.send("a").setTimer(NEVER));

        eventually(() -> assertThat(alone.platform().workers().isIdle()).isTrue());
        assertThat(listener.news()).isEmpty();
        alone.close();
        assertThat(listener.await("BYE").getParameter()).startsWith("BYE");
    }

    @Test
    void noticesFollowTheCommitsAndManyCommitsShareOne() throws SQLException {
        try (var host = new TestPlatform(database);
                Engine engine = Engine.start(EngineSettings.DEFAULT.withPollInterval(NEVER), slowToNotify(host))) {
            var sender = new Member(host, engine);
            listener.await("HELLO");
            listener.announce("HELLO");
            listener.await("NEWS");
            Session session = host.newSession();
            session.run(() -> sender.send("undone"));
            session.rollback();
            assertThat(host.workers().isIdle()).isTrue();

            try {
                IntStream.range(0, 20).forEach(i -> sender.send("a"));
                assertThat(listener.news()).isEmpty();
            } finally {
                gate.open();
            }

            eventually(() -> assertThat(host.workers().isIdle()).isTrue());
            assertThat(listener.news()).hasSize(1);
        }
    }

    @Test
    void theListenerGivesItsConnectionToAPoolThatHasRunDryAndLeavesATinyPoolAlone() throws SQLException {
        Member server = join();
        int session = listener.await("HELLO").getPID();
        List<Connection> held = new ArrayList<>();
        try {
            while (held.size() < TestPlatform.POOL_SIZE - 1) {
                held.add(server.platform().dataSource().getConnection());
            }

            server.send("a");

            try (Connection last = server.platform().dataSource().getConnection();
                    ResultSet state = last.createStatement()
                            .executeQuery("SELECT pg_backend_pid(), (SELECT COUNT(*) FROM pg_listening_channels())")) {
                state.next();
                assertThat(List.of(state.getInt(1), state.getInt(2))).containsExactly(session, 0);
            }
        } finally {
            for (Connection connection : held) {
                connection.close();
            }
        }
        try (var relay = server.engine().store().relay(() -> 2)) {
            relay.start();
            eventually(() ->
                    assertThat(log.of("PRLY0080")).singleElement().asString().contains("fewer than 5"));
        }
    }

    private Member join() {
        return join(database.url(), NEVER);
    }

    private static void echoOn(Member server) {
        server.read(SERVER, 2, new Probe(message -> message.dialog().send(note("re: " + label(message)))));
    }

    // More rounds than the servers' greetings could account for.
    private static void talk(Member asking) {
        Dialog dialog = asking.newDialog().begin();
        for (int round = 0; round < 10; round++) {
            dialog.send(note("round " + round));
            assertThat(asking.receive(CLIENT)).containsExactly("re: round " + round);
        }
    }

    private Host slowToNotify(TestPlatform real) {
        return real.host(real.dataSource(), new Workers() {
            @Override
            public void run(String name, Runnable task) {
                real.workers().run(name, () -> {
                    gate.pass();
                    task.run();
                });
            }

            @Override
            public void runLong(String name, Runnable task) {
                real.workers().runLong(name, task);
            }
        });
    }
}
