package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.engine.conformance.Proves;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.transport.link.Link;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Fragments, flow control and priorities. */
class LongMessageTest extends Network {
    /** Set it to 1024, with a small heap, to see that a gigabyte never has to fit in memory. */
    private static final long MEGABYTES = Long.getLong("parley.test.megabytes", 12);

    @ParameterizedTest
    @OnEachDatabase
    @Proves("NET-6")
    void aLongMessageIsResumedInFragmentsAndSmallOnesPassIt(DatabaseKind kind) throws IOException {
        TestNode a = stored("a", kind);
        TestNode b = stored("b", kind);
        secure(a, b);
        FaultyProxy toB = proxyTo(b);
        toB.packets(packet -> packet.getLabel().getPosition().getFragment() < 6 ? List.of(packet) : List.of());
        a.route("b", toB.address());
        long length = MEGABYTES * 1024 * 1024 + 17;
        Dialog dialog = a.dialogTo("b").begin();
        dialog.send(TestNode.TEXT, Body.stream(() -> noise(length), length));
        TestNode.say(dialog, "behind");
        b.awaitRows("body_chunk", 6);
        a.send("b", "small");
        assertThat(b.texts(1)).containsExactly("small");

        a.close();
        b.close();
        b.start();
        toB.packets(List::of);
        a.start();
        for (long fragments = 32; fragments < 2 * MEGABYTES; fragments += 32) {
            long wanted = fragments;
            eventually(() -> assertThat(b.rows("remote_dialog WHERE next_sequence > 1 OR next_fragment >= " + wanted))
                    .isOne());
        }
        long received = b.platform.inTransaction(() -> checksum(
                b.connection().queue("Q").receive(1, PATIENCE).get(0).body().asStream()));
        assertThat(received).isEqualTo(checksum(noise(length)));
        assertThat(b.texts(1)).containsExactly("behind");
        a.awaitRows("body_chunk", 0);
    }

    @Test
    void bodiesOfEveryBorderlineLengthArriveWhole() {
        TestNode b = node("b").plain();
        Dialog dialog =
                node("a").plain().route(b).dialogTo("b").encryption(false).begin();
        List<Integer> lengths = List.of(
                0,
                1,
                Bodies.MAX_INLINE,
                Bodies.MAX_INLINE + 1,
                Pieces.FRAGMENT - 1,
                Pieces.FRAGMENT,
                Pieces.FRAGMENT + 1,
                2 * Pieces.FRAGMENT,
                5);
        dialog.sendAll(lengths.stream()
                .map(length -> Message.of(TestNode.TEXT, Body.stream(() -> noise(length), length)))
                .toList());
        for (int length : lengths) {
            b.platform.commit(() -> assertThat(b.connection()
                            .queue("Q")
                            .receive(1, PATIENCE)
                            .get(0)
                            .body()
                            .asStream())
                    .hasSameContentAs(noise(length)));
        }
    }

    @Test
    void aPartialMessageIsDeletedWhenItsSenderGivesUp() throws IOException {
        TestNode b = node("b").plain();
        FaultyProxy toB = proxyTo(b);
        toB.packets(packet -> packet.getLabel().getPosition().getFragment() < 2 ? List.of(packet) : List.of());
        Dialog dialog = node("a")
                .plain()
                .route("b", toB.address())
                .dialogTo("b")
                .encryption(false)
                .begin();
        dialog.send(TestNode.TEXT, Body.bytes(new byte[4 * Pieces.FRAGMENT]));
        b.awaitRows("body_chunk", 2);
        dialog.endWithError(1, "never mind");
        assertThat(b.errorCode()).isOne();
        b.awaitRows("body_chunk", 0);
    }

    @Test
    void aReceiverThatCannotStoreStopsReadingAndTheSenderStopsWriting() {
        TestNode b = node("b").plain();
        TestNode a = node("a").plain().route(b);
        var blocker = b.platform.newSession();
        blocker.run(() -> b.engine().store().inTransaction(transaction -> {
            transaction.locks().excludeOthers();
            return true;
        }));
        for (int i = 0; i < 40; i++) {
            a.dialogTo("b")
                    .brokerInstance(b.id())
                    .encryption(false)
                    .begin()
                    .send(TestNode.TEXT, Body.bytes(new byte[Pieces.FRAGMENT]));
        }
        eventually(() -> assertThat(a.transport().connections()).anyMatch(Link.Status::sendFlowControlled));
        eventually(() -> assertThat(b.transport().connections()).anyMatch(Link.Status::receiveFlowControlled));
        assertThat(b.transport().connections().get(0).bytesReceived()).isLessThan(12 * Pieces.FRAGMENT);

        blocker.rollback();
        assertThat(b.receive(40)).hasSize(40);
        a.drained();
    }

    @Test
    @Proves("PRI-5")
    void withHonourBrokerPriorityABacklogLeavesMostUrgentFirst() throws IOException {
        TestNode b =
                node("b").plain().sql("CREATE SERVICE urgent ON QUEUE Q (C); GRANT SEND ON SERVICE::urgent TO public");
        FaultyProxy toB = proxyTo(b);
        Map<Integer, List<String>> byLane = new ConcurrentHashMap<>();
        Set<UUID> seen = ConcurrentHashMap.newKeySet();
        toB.packets(packet -> {
            UUID handle = Packets.receiver(packet.getLabel());
            if (!packet.getReturning() && seen.add(handle)) {
                byLane.computeIfAbsent(RemoteSides.lane(handle), any -> new CopyOnWriteArrayList<>())
                        .add(packet.getLabel().getToService());
            }
            return List.of(packet);
        });
        TestNode a = node("a")
                .route("b", toB.address())
                .route("urgent", toB.address())
                .sql("""
                ALTER DATABASE CURRENT SET HONOR_BROKER_PRIORITY ON;
                CREATE BROKER PRIORITY p FOR CONVERSATION SET (REMOTE_SERVICE_NAME = 'urgent', PRIORITY_LEVEL = 10)""");
        for (int i = 0; i < 60; i++) {
            a.send(i % 3 == 0 ? "urgent" : "b", "x");
        }
        a.plain().drained();
        assertThat(seen).hasSize(60);
        byLane.values().forEach(order -> assertThat(order).isSortedAccordingTo(Comparator.reverseOrder()));
    }

    private TestNode stored(String name, DatabaseKind kind) {
        boolean large = kind == DatabaseKind.DERBY && MEGABYTES > 64;
        return server(name, large ? keep(Derby.onDisk(folder.resolve(name))) : spare(kind))
                .withService(name)
                .plain();
    }

    private static long checksum(InputStream in) throws IOException {
        try (var checked = new CheckedInputStream(in, new CRC32())) {
            checked.transferTo(OutputStream.nullOutputStream());
            return checked.getChecksum().getValue();
        }
    }

    private static InputStream noise(long length) {
        return new InputStream() {
            private long at;

            @Override
            public int read() {
                at++;
                return at > length ? -1 : (int) (at * at * 0x9E3779B97F4A7C15L >>> 56);
            }
        };
    }
}
