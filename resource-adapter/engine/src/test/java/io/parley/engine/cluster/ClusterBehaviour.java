package io.parley.engine.cluster;

import static io.parley.engine.conformance.Conformance.CLIENT;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.label;
import static io.parley.engine.conformance.Conformance.note;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.OnTimer;
import io.parley.engine.conformance.Probe;
import io.parley.engine.conformance.SharedDatabase;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.PostgresCluster;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Several engines on one database are one broker. */
abstract class ClusterBehaviour extends OnOneDatabase {
    protected String url() {
        return database.url();
    }

    protected Member join() {
        return join(url(), Duration.ofMillis(100));
    }

    @Test
    void serversShareAQueueAndKeepEachDialogAndKeyInOrder() {
        List<Member> servers = List.of(join(), join());
        var calls = new CopyOnWriteArrayList<String>();
        servers.forEach(server -> server.read(SERVER, 1, new Probe(message -> {
            gate.pass();
            calls.add(label(message));
            server.record(label(message));
        })));
        List<UUID> dialogs = IntStream.range(0, 4)
                .mapToObj(i -> servers.get(0).send("d" + i + " 0").handle())
                .toList();
        eventually(() -> assertThat(gate.waiting()).isEqualTo(2));

        gate.open();
        for (int n = 1; n < 10; n++) {
            BrokerConnection broker = servers.get(n % 2).broker();
            for (int i = 0; i < dialogs.size(); i++) {
                broker.dialog(dialogs.get(i)).send(note("d" + i + " " + n));
            }
            Message keyed = note("key " + n).withKey("key").withDeduplicationId("id " + n);
            servers.forEach(server ->
                    server.broker().channel("Client", "Server", "Talk").send(keyed));
        }

        eventually(() -> assertThat(ledger()).hasSize(49).doesNotHaveDuplicates());
        assertThat(calls.stream().collect(Collectors.groupingBy(call -> call.split(" ")[0])))
                .hasSize(5)
                .allSatisfy((name, handled) -> assertThat(handled).isSorted());
    }

    @Test
    void theMaximumOfReadersHoldsAcrossServers() {
        Member first = join();
        Member second = join();
        second.broker().admin().execute("ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_QUEUE_READERS = 3)");
        var inside = new AtomicInteger();
        var most = new AtomicInteger();
        var probe = new Probe(message -> {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            gate.pass();
            inside.decrementAndGet();
        });
        IntStream.range(0, 30).forEach(i -> first.send("group " + i));
        first.read(SERVER, 2, probe);
        eventually(() -> assertThat(gate.waiting()).isEqualTo(2));

        second.read(SERVER, 4, probe);
        eventually(() -> assertThat(
                        List.of(gate.waiting(), 2 + second.platform().workers().busy()))
                .containsOnly(3));
        gate.open();

        eventually(() -> assertThat(probe.calls).hasSize(30).doesNotHaveDuplicates());
        assertThat(most).hasValue(3);
    }

    @Test
    void eachTimerFiresOnceThoughTheServerThatSetItHasLeft() {
        Member leaving = join();
        for (Member server : List.of(join(), join())) {
            server.read(CLIENT, 4, new Object() {
                @OnTimer
                public void fired(Dialog dialog) throws SQLException {
                    server.record(dialog.handle().toString());
                }
            });
        }
        List<String> handles = leaving.platform()
                .inTransaction(() -> IntStream.range(0, 40)
                        .mapToObj(i -> {
                            Dialog dialog = leaving.newDialog().begin();
                            dialog.setTimer(Duration.ofMillis(500));
                            return dialog.handle().toString();
                        })
                        .toList());
        leaving.close();

        eventually(() -> assertThat(database.number("SELECT COUNT(*) FROM parley.message"))
                .isZero());
        assertThat(ledger()).containsExactlyInAnyOrderElementsOf(handles);
    }

    @Test
    void aServerThatJoinsTakesOverTheGroupAndTheReadersPlaceOfOneThatDies() throws SQLException {
        Member dying = join();
        dying.broker().admin().execute("ALTER QUEUE ServerQueue WITH ACTIVATION (MAX_QUEUE_READERS = 1)");
        var socket = new AtomicReference<Connection>();
        dying.read(SERVER, 1, new Probe(message -> {
            dying.record("undone");
            try (Connection connection = dying.platform().dataSource().getConnection()) {
                socket.set(connection.unwrap(Connection.class));
            }
            gate.pass();
        }));
        dying.send("a", "b");
        eventually(() -> assertThat(gate.waiting()).isEqualTo(1));
        Member joining = join();
        var probe = new Probe(message -> joining.record(label(message)));
        joining.read(SERVER, 4, probe);

        socket.get().abort(Runnable::run);

        eventually(() -> assertThat(ledger()).containsExactlyInAnyOrder("a", "b"));
        assertThat(probe.calls).containsExactly("a", "b");
        assertThat(probe.attempts).containsOnly(1);
    }

    @Test
    void serversThatStartTogetherMakeOneSchemaAndOneBroker() {
        String schema = PostgresCluster.uniqueName().replace("_", "").substring(0, 22);
        EngineSettings settings = EngineSettings.DEFAULT.withSchema(schema);

        List<Member> servers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> join(url(), settings), task -> new Thread(task, "starting").start()))
                .limit(3)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(log.of("PRLY0002: Schema " + schema)).hasSize(1);
        servers.get(0).broker().admin().execute(SharedDatabase.DEFINITIONS);
        String text = "long ".repeat(30_000);
        servers.get(1).send(text);
        assertThat(servers.get(2).receive(SERVER)).containsExactly(text);
        stopAll();
        if (kind() == DatabaseKind.POSTGRESQL) {
            database.execute("DROP SCHEMA " + schema + " CASCADE");
        }
    }
}
