package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerQueue;
import io.parley.Channel;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.Topic;
import io.parley.engine.testing.DatabaseKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteChannelTest extends Network {
    @Test
    void aChannelKeepsEachKeyInOrderAndLeavesNoDialogBehind() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a);
        secure(a.route(b), b);
        Channel channel = a.connection().channel("a", "b", "C");
        for (String text : List.of("1", "2", "3")) {
            channel.send(Message.of(TestNode.TEXT, Body.text(text)).withKey("k"));
        }
        assertThat(b.texts(3)).containsExactly("1", "2", "3");
        channel.send(Message.of(TestNode.TEXT, Body.text("keyless")));
        assertThat(b.texts(1)).containsExactly("keyless");
        a.drained();

        eventually(() -> {
            List.of(a, b).forEach(node -> node.engine().clock().advance(Duration.ofMinutes(5)));
            assertThat(b.platform.inTransaction(() -> b.connection().queue("Q").receive(1)))
                    .isEmpty();
            assertThat(a.rows("side") + b.rows("side")).isZero();
        });
        assertThat(a.deadLetters()).isEmpty();
        assertThat(b.deadLetters()).isEmpty();
    }

    @Test
    void aSuccessorWaitsUntilTheOtherBrokerHasConsumedAndClosedTheOldDialog() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a);
        Channel channel = a.route(b).connection().channel("a", "b", "C");
        channel.send(keyed("1"));
        a.drained();
        eventually(() -> {
            List.of(a, b).forEach(node -> node.engine().clock().advance(Duration.ofMinutes(2)));
            a.engine().runHousekeeping();
            assertThat(a.rows("side")).as("the old dialog and the next").isEqualTo(2);
        });
        b.awaitRows("message", 2);
        a.drained();

        channel.send(keyed("2"));
        a.engine().runHousekeeping();
        Object status = a.value("SELECT transmission_status FROM sys.transmission_queue");
        assertThat(status).asString().contains("previous dialog");
        assertThat(b.texts(1)).containsExactly("1");
        BrokerQueue queue = b.connection().queue("Q");
        assertThat(b.platform.inTransaction(() -> queue.receive(1, PATIENCE)))
                .as("the RECEIVE that closes the old dialog, and so cannot wait for the next")
                .isEmpty();
        assertThat(b.texts(1)).containsExactly("2");
    }

    @Test
    void whatAnotherBrokerRefusesIsKeptAndItsDialogIsReplaced() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a).sql("ALTER SERVICE b (DROP CONTRACT C)");
        a.route(b).sql("CREATE TOPIC T FROM SERVICE a ON CONTRACT C");
        Topic topic = a.connection().topic("T");
        topic.subscribe("S", "b");
        topic.publish(keyed("refused"));
        a.awaitRows("side", 0);
        FailedMessage letter = a.deadLetters().get(0);
        assertThat(letter.message().body().asText()).isEqualTo("refused");
        assertThat(letter.reason()).contains("does not accept contract");

        b.sql("ALTER SERVICE b (ADD CONTRACT C)");
        topic.publish(keyed("accepted"));
        assertThat(b.texts(1)).containsExactly("accepted");
        a.admin().retry(letter.id());
        assertThat(b.texts(1)).containsExactly("refused");
    }

    @ParameterizedTest
    @CsvSource({
        "DERBY, b, REVOKE SEND ON SERVICE::b FROM a",
        "POSTGRESQL, b, REVOKE SEND ON SERVICE::b FROM a",
        "DERBY, b, ALTER DATABASE CURRENT SET ERROR_BROKER_CONVERSATIONS",
        "DERBY, a, ALTER DATABASE CURRENT SET ERROR_BROKER_CONVERSATIONS"
    })
    void aSuccessorWaitsUntilTheOtherBrokerHasConsumedAFailedDialog(DatabaseKind kind, String where, String failure) {
        TestNode a = node("a", kind).plain();
        TestNode b = node("b", kind).plain().route(a).sql("REVOKE SEND ON SERVICE::b FROM public");
        secure(a.route(b), b);
        Channel channel = a.connection().channel("a", "b", "C");
        channel.sendAll(List.of(keyed("1"), keyed("2")));
        a.drained();
        (where.equals("a") ? a : b).sql(failure);
        if (failure.startsWith("REVOKE")) {
            channel.send(keyed("refused"));
            a.awaitRows("dead_letter", 1);
            b.sql("GRANT SEND ON SERVICE::b TO a");
        }
        eventually(() -> assertThat(a.value("SELECT state FROM sys.conversation_endpoints"))
                .isEqualTo("ER"));

        channel.send(keyed("3"));
        assertThat(b.texts(1)).containsExactly("1");
        a.close();
        a.start();
        eventually(() -> {
            skip(Duration.ofSeconds(10), a, b);
            assertThat(a.transport().connections()).anyMatch(link -> link.packetsReceived() > 2);
        });
        assertThat(a.value("SELECT transmission_status FROM sys.transmission_queue"))
                .asString()
                .contains("previous dialog");
        assertThat(b.rows("side")).isOne();

        List<String> rest = new ArrayList<>();
        eventually(() -> {
            skip(Duration.ofSeconds(10), a, b);
            b.platform
                    .inTransaction(() -> b.connection().queue("Q").receive(1))
                    .forEach(message -> rest.add(message.body().asText()));
            assertThat(rest).containsExactly("2", "3");
        });
    }

    @Test
    void aKeyThatCannotBeTransmittedHasNoTimerUntilItHasBeen() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a);
        a.route(b);
        b.sql("ALTER QUEUE Q WITH STATUS = OFF");
        a.connection().channel("a", "b", "C").send(keyed("1"));
        eventually(() -> {
            skip(Duration.ofMinutes(1), a, b);
            a.engine().runHousekeeping();
            assertThat(a.rows("message")).as("timers").isZero();
        });

        b.sql("ALTER QUEUE Q WITH STATUS = ON");

        List<String> received = new ArrayList<>();
        eventually(() -> {
            skip(Duration.ofSeconds(10), a, b);
            b.platform
                    .inTransaction(() -> b.connection().queue("Q").receive(1))
                    .forEach(message -> received.add(message.body().asText()));
            assertThat(a.rows("side") + b.rows("side")).isZero();
        });
        assertThat(received).containsExactly("1");
    }

    private static void skip(Duration time, TestNode... nodes) {
        Stream.of(nodes).forEach(node -> node.engine().clock().advance(time));
    }

    private static Message keyed(String text) {
        return Message.of(TestNode.TEXT, Body.text(text)).withKey("k");
    }
}
