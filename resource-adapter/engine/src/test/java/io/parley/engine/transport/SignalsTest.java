package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.engine.admin.watch.JmxOutlet;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** The transport's figures and trace events. */
class SignalsTest extends Network {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @ParameterizedTest
    @OnEachDatabase
    void figuresFollowABacklogUntilItHasCrossed(DatabaseKind kind) throws Exception {
        TestNode a = shown(node("a", kind).plain());
        TestNode b = shown(node("b").plain());
        FaultyProxy toB = proxyTo(b);
        toB.redirect(() -> 0);
        Dialog dialog = a.route("b", toB.address()).send("b", "one", "two");
        dialog.send(TestNode.TEXT, Body.bytes(new byte[2 * Pieces.FRAGMENT]));
        List.of(a, b).forEach(node -> node.engine().clock().advance(Duration.ofMinutes(1)));

        var route = new ObjectName("io.parley:type=Route,broker=\"a\",name=\"to_b\"");
        eventually(() -> assertThat(server.getAttribute(route, "Depth")).isEqualTo(3L));
        assertThat((Long) server.getAttribute(route, "OldestAgeSeconds")).isGreaterThanOrEqualTo(60);
        assertThat(figure(a, "TransmissionDepth")).isEqualTo(3);
        assertThat(figure(a, "TransmissionMessagesEnqueued")).isEqualTo(3);
        assertThat(figure(a, "TransmissionMessagesDequeued") + figure(b, "TransportBytesReceived"))
                .isZero();

        toB.redirect(b::port);
        eventually(() -> {
            assertThat(server.getAttribute(route, "Depth")).isEqualTo(0L);
            assertThat(server.getAttribute(route, "OldestAgeSeconds")).isEqualTo(0L);
            assertThat(figure(a, "TransmissionMessagesDequeued")).isEqualTo(3);
            assertThat(figure(b, "TransportMessagesEnqueued")).isEqualTo(3);
            assertThat(figure(b, "TransportFragmentsReceived")).isBetween(4L, figure(a, "TransportFragmentsSent"));
            assertThat(figure(b, "TransportBytesReceived"))
                    .isBetween(2L * Pieces.FRAGMENT, figure(a, "TransportBytesSent"));
            assertThat(figure(a, "TransportBytesReceived")).isPositive().isEqualTo(figure(b, "TransportBytesSent"));
            for (TestNode node : List.of(a, b)) {
                assertThat(figure(node, "ConnectionsOpen")).isOne();
                assertThat(figure(node, "TransportWrites")).isPositive();
                assertThat(figure(node, "TransportReads")).isPositive();
                assertThat(figure(node, "TransportBytesUnwritten") + figure(node, "TransportBytesUnstored"))
                        .isZero();
            }
        });

        a.sql("DROP ROUTE to_b");
        assertThat(server.isRegistered(route)).isFalse();
    }

    @Test
    void heldMessagesAreCountedOutWhetherTheyAreDeliveredOrGivenUp() throws Exception {
        TestNode a = shown(node("a"));
        a.send("late", "one", "two");
        a.send("never", "three").endWithCleanup();
        assertThat(figure(a, "TransmissionMessagesDequeued")).isOne();

        a.sql("CREATE SERVICE late ON QUEUE Q (C)");
        eventually(() -> assertThat(figure(a, "TransmissionMessagesDequeued")).isEqualTo(3));
    }

    @Test
    void eachClassOfEventIsRaised() throws Exception {
        CapturedTrace trace = keep(new CapturedTrace());
        TestNode b = node("b").plain();
        TestNode middle = shown(node("middle").plain().route(b));
        FaultyProxy toMiddle = proxyTo(middle);
        toMiddle.packets(List::of);
        toMiddle.redirect(() -> 0);
        TestNode a = node("a").plain();
        Dialog dialog = a.send("b", "secret-1");
        String conversation = "] conversation " + dialog.conversationId();
        trace.await("message_classify Delayed [b" + conversation);

        a.route("b", toMiddle.address());
        String address = " [" + toMiddle.address() + "]";
        trace.await(
                "connection Connecting" + address,
                "connection Connect Failed" + address,
                "transmission Held [" + dialog.handle() + conversation + " No connection to");

        toMiddle.redirect(middle::port);
        trace.await(
                "connection Connected" + address,
                "connection Accept [127.0.0.1:",
                "audit_login LOGIN_ACCEPTED",
                "forwarded_message FORWARD_DROPPED");

        middle.sql("ALTER ENDPOINT E FOR SERVICE_BROKER (MESSAGE_FORWARDING = ENABLED)");
        TestNode.say(b.route(a).receive().dialog(), "secret-2");
        trace.await(
                "forwarded_message Sent [" + b.address() + conversation,
                "message_classify Remote [a" + conversation,
                "remote_message_ack Sent [",
                "remote_message_ack Received [",
                "remote_message_ack Received with a Message [");
        assertThat(figure(middle, "Forwarded")).isPositive();
        assertThat(figure(middle, "ForwardedBytes")).isGreaterThan("secret-1".length());

        toMiddle.packets(packet -> packet.getReturning() ? List.of() : List.of(packet));
        TestNode.say(dialog, "secret-3");
        trace.await("message_undeliverable DUPLICATE");
        toMiddle.packets(List::of);
        b.sql("ALTER QUEUE Q WITH STATUS = OFF");
        TestNode.say(dialog, "secret-4");
        trace.await("message_undeliverable UNDELIVERABLE");
        b.sql("REVOKE SEND ON SERVICE::b FROM public; ALTER QUEUE Q WITH STATUS = ON");
        trace.await("audit_conversation MESSAGE_REFUSED", "message_undeliverable Dead Letter");

        middle.sql("REVOKE CONNECT ON ENDPOINT::E FROM public");
        trace.await("audit_login LOGIN_REFUSED", "connection Closed" + address, "connection Closed [127.0.0.1:");
        keep(new Socket(InetAddress.getLoopbackAddress(), b.port()))
                .getOutputStream()
                .write(new byte[8]);
        trace.await("corrupted_message CORRUPT_FRAME");
        assertThat(trace.text()).doesNotContain("secret-");
    }

    private static TestNode shown(TestNode node) {
        node.engine().monitor().publish(new JmxOutlet(node.name));
        return node;
    }

    private long figure(TestNode node, String name) throws JMException {
        return (Long) server.getAttribute(new ObjectName("io.parley:type=Broker,broker=\"" + node.name + "\""), name);
    }
}
