package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.conformance.Proves;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestPlatform;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Routes at work: balancing, failover, forwarding, and a route that leads back. */
class RoutesTest extends Network {
    private static final String FORWARDING =
            "ALTER ENDPOINT E FOR SERVICE_BROKER (MESSAGE_FORWARDING = ENABLED, MESSAGE_FORWARD_SIZE = 1)";

    @Test
    @Proves("RTE-6")
    void dialogsAreBalancedAndEachStaysWithTheBrokerThatAnswered() {
        TestNode a = node("a").plain();
        List<TestNode> copies = Stream.of("east", "west")
                .map(name ->
                        server(name, spare(DatabaseKind.DERBY)).withService("s").plain())
                .toList();
        for (TestNode copy : copies) {
            a.sql(
                    "CREATE ROUTE %s WITH SERVICE_NAME = 's', BROKER_INSTANCE = '%s', ADDRESS = '%s'",
                    copy.name, copy.id(), copy.address());
        }
        List<Dialog> dialogs = Stream.generate(() -> a.send("s", "1")).limit(40).toList();
        a.drained();
        a.sql(
                "CREATE ROUTE preferred WITH SERVICE_NAME = 's', ADDRESS = '%s'",
                copies.get(0).address());
        dialogs.forEach(dialog -> TestNode.say(dialog, "2"));
        a.drained();

        assertThat(copies.stream().mapToLong(copy -> copy.rows("side")).sum()).isEqualTo(40);
        copies.forEach(copy -> assertThat(copy.rows("message")).isPositive().isEqualTo(2 * copy.rows("side")));
    }

    @Test
    @Proves("RTE-9")
    void theMirrorAddressIsUsedWhileTheFirstDoesNotAnswer() throws IOException {
        TestNode a = node("a").plain();
        TestNode first = node("b", DatabaseKind.POSTGRESQL).plain();
        TestNode second = server("b", first.platform.database()).listening();
        a.sql(
                "CREATE ROUTE r WITH SERVICE_NAME = 'b', BROKER_INSTANCE = '%s', ADDRESS = '%s', MIRROR_ADDRESS = '%s'",
                first.id(), proxyTo(first).address(), second.address());
        Dialog dialog = a.send("b", "1");
        a.drained();
        assertThat(first.transport().connections()).hasSize(1);

        first.close();
        TestNode.say(dialog, "2");
        assertThat(second.texts(2)).containsExactly("1", "2");
    }

    @Test
    @Proves("RTE-1")
    void anExpiredRouteStaysListedAndCanBeRevived() {
        TestNode b = node("b").plain();
        TestNode a = node("a")
                .plain()
                .sql("CREATE ROUTE r WITH SERVICE_NAME = 'b', LIFETIME = 60, ADDRESS = '%s'", b.address());
        a.engine().clock().advance(Duration.ofSeconds(61));
        awaitStatus(a.send("b", "x"), 9793);
        a.sql("ALTER ROUTE r WITH LIFETIME = 600");
        assertThat(b.texts(1)).containsExactly("x");
    }

    @Test
    @Proves("RTE-8")
    void routesThatCannotWorkAreRefused() {
        TestNode a = node("a");
        String both = "SERVICE_NAME = 's', BROKER_INSTANCE = '" + a.id() + "', ";
        Map.of(
                        9662,
                        "BROKER_INSTANCE = '" + a.id() + "', ADDRESS = 'LOCAL'",
                        9661,
                        "SERVICE_NAME = 's', ADDRESS = 'TCP://127.0.0.1:4022', MIRROR_ADDRESS = 'TCP://127.0.0.1:4023'",
                        9747,
                        both + "ADDRESS = 'TCP://127.0.0.1:4022', MIRROR_ADDRESS = 'TCP://127.0.0.1:4022'")
                .forEach((number, options) -> assertThatThrownBy(() -> a.sql("CREATE ROUTE r WITH " + options))
                        .isInstanceOfSatisfying(
                                BrokerException.class,
                                e -> assertThat(e.errorNumber()).isIn(number, 9743)));
    }

    @Test
    @Proves({"RTE-7", "RTE-10"})
    void aRouteToThisVeryBrokerGoesOverTheNetworkAndTheReplyDoesNot() {
        TestNode a = node("a")
                .plain()
                .sql(
                        "CREATE SERVICE other ON QUEUE Q (C); GRANT SEND ON SERVICE::other TO public; DROP ROUTE AutoCreatedLocal");
        Dialog dialog = a.route("other", a.address()).send("other", "request");
        TestNode.say(a.receive().dialog(), "reply").end();
        assertThat(a.transport().connections()).hasSize(2);
        assertThat(a.receive(2))
                .extracting(ReceivedMessage::type)
                .containsExactly(TestNode.TEXT, MessageTypes.END_DIALOG);
        dialog.end();
        a.awaitRows("side", 0);
    }

    @Test
    @Proves({"FWD-1", "FWD-2"})
    void aForwarderPassesMessagesOnOnlyIfItMayAndNeverAcknowledges() throws IOException {
        TestNode b = node("b").plain();
        FaultyProxy toB = proxyTo(b);
        toB.redirect(() -> 0);
        TestNode middle = node("middle").plain().route("b", toB.address());
        TestNode a = node("a").plain().route("b", middle.address());
        Dialog dialog = a.send("b", "x");
        awaitStatus(dialog, 9792);
        middle.sql(FORWARDING);
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("No connection to " + toB.address()));

        toB.redirect(b::port);
        assertThat(b.texts(1)).containsExactly("x");
        a.drained();
    }

    @Test
    @Proves("FWD-3")
    void aLoopEndsWhenTheHopsRunOutAndAnOldPacketIsDropped() {
        TestNode one = node("one").plain().sql(FORWARDING);
        TestNode two = node("two").plain().sql(FORWARDING).route("b", one.address());
        one.route("b", two.address());
        TestNode a = node("a").plain().route("b", one.address());
        awaitStatus(a.send("b", "x"), 11285);
        one.awaitAudit(SecurityAudit.Kind.FORWARD_DROPPED, 11285);

        one.engine().clock().advance(Duration.ofMinutes(31));
        one.awaitAudit(SecurityAudit.Kind.FORWARD_DROPPED, 11290);
    }

    @Test
    @Proves("FWD-3")
    void aForwarderHoldsEachPacketOnceAndNoMoreThanItsSize() throws IOException {
        // It takes connections and says nothing, so what is for it waits in the forwarder.
        var silent = keep(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));
        EngineSettings patient = settings("middle");
        patient = patient.withNetwork(
                new NetworkSettings(true, "127.0.0.1", 0, patient.network().keyStore(), FIRST_RETRY, PATIENCE));
        TestNode middle = keep(new TestNode("middle", keep(new TestPlatform(spare(DatabaseKind.DERBY))), patient))
                .withService("middle")
                .plain()
                .sql(FORWARDING)
                .route("b", "TCP://127.0.0.1:" + silent.getLocalPort());
        TestNode a = node("a").plain().route("b", middle.address());
        a.dialogTo("b")
                .brokerInstance(UUID.randomUUID())
                .encryption(false)
                .begin()
                .send(TestNode.TEXT, Body.bytes(new byte[3 * Pieces.FRAGMENT]));

        middle.awaitAudit(SecurityAudit.Kind.FORWARD_DROPPED, 11289);
        middle.awaitAudit(SecurityAudit.Kind.FORWARD_DROPPED, 11288);
        assertThat(middle.transport().forwarding()).singleElement().satisfies(held -> {
            assertThat(held.toService()).isEqualTo("b");
            assertThat(held.hopsRemaining()).isEqualTo(Packets.MAX_HOPS - 1);
        });
    }
}
