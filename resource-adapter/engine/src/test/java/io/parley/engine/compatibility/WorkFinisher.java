package io.parley.engine.compatibility;

import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.labels;
import static io.parley.engine.conformance.Conformance.note;
import static io.parley.engine.conformance.Conformance.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.BrokerConnection;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.FailureFilter;
import io.parley.ReceivedMessage;
import io.parley.engine.testing.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Completes {@link UnfinishedWork}, and checks each piece on the way. The peer is a new, empty broker. */
record WorkFinisher(FutureBroker broker, FutureBroker peer) {
    static void runOn(TestDatabase database) {
        try (TestDatabase other = database.kind().newDatabase();
                var broker = new FutureBroker(database);
                var peer = new FutureBroker(other)) {
            new WorkFinisher(broker, peer).run();
        }
    }

    private void run() {
        broker.engine.runHousekeeping();
        openDialog();
        longBody();
        failures();
        heldMessages();
        remoteMessages();
        channels();
        timers();
        eventually(() -> {
            broker.advance(Duration.ofMinutes(1));
            assertThat(broker.count("sys.conversation_endpoints")).isZero();
        });
        assertThat(List.of("conversation_groups", "queue_messages", "transmission_queue", "dead_letters"))
                .allSatisfy(view -> assertThat(broker.count("sys." + view)).isZero());
    }

    private void openDialog() {
        BrokerConnection connection = broker.connection;
        broker.platform.commit(() -> {
            ReceivedMessage reply = connection.queue("Client").receive(10).get(0);
            assertThat(reply.body().asText()).isEqualTo("got one");
            assertThat(reply.dialog().group().key()).contains("order 7");
            Dialog sibling = UnfinishedWork.dialog(connection, "Client", "Stock")
                    .groupKey("order 7")
                    .begin();
            assertThat(sibling.group().id()).isEqualTo(reply.conversationGroupId());
            sibling.end();
            send(reply.dialog(), "three");
        });
        broker.platform.commit(() -> {
            List<ReceivedMessage> rest = connection.queue("Stock").receive(10);
            assertThat(rest)
                    .extracting(ReceivedMessage::sequenceNumber, ReceivedMessage::priority)
                    .containsExactly(tuple(1L, 9), tuple(2L, 9));
            assertThat(rest.get(0).key()).contains("k");
            assertThat(rest.get(0).headers()).isEqualTo(Map.of("région", "\"north\""));
            assertThat(labels(rest)).containsExactly("zwei, 二", "three");
            assertThat(labels(rest.get(0).dialog().group().retained()))
                    .containsExactlyInAnyOrder("one", "got one", "zwei, 二", "three");
            send(rest.get(0).dialog(), "done").end();
        });
        assertThat(broker.drain("Client")).containsExactly("done", "end");
    }

    private void longBody() {
        assertThat(broker.drain("Archive")).containsExactly(UnfinishedWork.LONG_TEXT, "end");
    }

    private void failures() {
        List<FailedMessage> failures = broker.connection.admin().failures(10);
        assertThat(failures)
                .extracting(FailedMessage::queue, FailedMessage::state, FailedMessage::attempts)
                .containsExactlyInAnyOrder(
                        tuple("Fussy", FailedMessage.State.PARKED, 1),
                        tuple("Picky", FailedMessage.State.DEAD_LETTER, 1));
        assertThat(failures).allMatch(failure -> failure.reason().contains("cannot handle bad"));
        assertThat(broker.connection.admin().failureGroups(FailureFilter.ALL))
                .extracting(group -> group.queue() + " " + group.cause())
                .containsExactly("Fussy java.lang.IllegalStateException", "Picky java.lang.IllegalStateException");
        assertThat(broker.drain("Fussy")).isEmpty();

        broker.connection.admin().retry(failures.stream().map(FailedMessage::id).toList());
        assertThat(broker.drain("Fussy")).containsExactly("bad", "last");
        broker.platform.commit(() -> {
            List<ReceivedMessage> letter = broker.connection.queue("Picky").receive(10);
            assertThat(labels(letter)).containsExactly("bad");
            letter.get(0).dialog().end();
        });
        assertThat(broker.drain("Client")).containsExactly("end", "end");
    }

    private void heldMessages() {
        assertThat(broker.count("sys.transmission_queue")).isEqualTo(4);
        broker.sql("CREATE QUEUE Absent; CREATE SERVICE Absent ON QUEUE Absent (Talk)");
        await(broker, "Absent", "held", "last");
        assertThat(broker.drain("Client")).containsExactly("end");
    }

    private void remoteMessages() {
        peer.sql("""
                CREATE MESSAGE TYPE Note;
                CREATE CONTRACT Talk (Note SENT BY ANY);
                CREATE QUEUE Far;
                CREATE SERVICE Far ON QUEUE Far (Talk);
                GRANT SEND ON SERVICE::Far TO public;""");
        broker.sql(
                "ALTER ROUTE ToFar WITH ADDRESS = '" + peer.listen() + "'; ALTER DATABASE CURRENT SET ENABLE_BROKER");
        peer.sql("CREATE ROUTE Back WITH SERVICE_NAME = 'Client', ADDRESS = '" + broker.listen() + "'");
        await(peer, "Far", "remote", "last");
        await(broker, "Client", "end");
        eventually(() -> {
            housekeeping();
            assertThat(broker.count("sys.conversation_endpoints WHERE far_service = 'Far'"))
                    .isZero();
        });
    }

    private void channels() {
        Channel channel = broker.connection.channel("Client", "Worker", "Talk");
        channel.send(UnfinishedWork.ONCE);
        channel.send(note("third").withKey("k"));
        await(broker, "Worker", "first", "second", "from the outbox", "third");

        broker.connection
                .topic("News")
                .publishAll(List.of(UnfinishedWork.news("gossip", "europe"), UnfinishedWork.news("news", "asia")));
        await(broker, "Reader", "old news", "news");
    }

    private void timers() {
        broker.advance(Duration.ofHours(1));
        assertThat(broker.drain("Waiter")).isEmpty();
        broker.advance(Duration.ofHours(2));
        assertThat(broker.drain("Waiter")).containsExactly("timer");
        assertThat(broker.drain("Later")).isEmpty();
        broker.advance(Duration.ofHours(2));
        assertThat(broker.drain("Later")).containsExactly("last");
        assertThat(broker.drain("Client")).containsExactly("end");
        assertThat(broker.drain("Waiter")).isEmpty();
        broker.advance(Duration.ofHours(2));
        assertThat(broker.drain("Waiter")).containsExactly("error -8489");
    }

    private void await(FutureBroker receiver, String queue, String... labels) {
        List<String> received = new ArrayList<>();
        eventually(() -> {
            housekeeping();
            received.addAll(receiver.drain(queue));
            assertThat(received).containsExactly(labels);
        });
    }

    private void housekeeping() {
        broker.engine.runHousekeeping();
        peer.engine.runHousekeeping();
    }
}
