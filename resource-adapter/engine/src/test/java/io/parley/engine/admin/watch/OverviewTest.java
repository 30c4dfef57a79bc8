package io.parley.engine.admin.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.Body;
import io.parley.Diagnosis;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.engine.admin.watch.Overview.QueueFigures;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.model.Counter;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.runner.session.LiveViews;
import io.parley.engine.store.browse.QueueSurvey;
import io.parley.engine.testing.DatabaseKind;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverviewTest extends Conformance {
    private QueueFigures server() {
        return engine.monitor().overviewNow().queues().get(1);
    }

    private long total(Counter counter) {
        return engine.store().meters().total(counter);
    }

    @Test
    void showsDepthAgeAndWhatWaitsToEnter() {
        Dialog dialog = send(begin(), "one", "two");
        dialog.setTimer(Duration.ofDays(1));
        advance(Duration.ofHours(1));
        admin().pause(SERVER);
        send(dialog, "three");

        Overview overview = engine.monitor().overviewNow();
        assertThat(overview.queues())
                .extracting(
                        QueueFigures::name,
                        QueueFigures::depth,
                        QueueFigures::waitingToEnter,
                        QueueFigures::disabledReason)
                .containsExactly(tuple(CLIENT, 0L, 0L, null), tuple(SERVER, 2L, 1L, "paused by an operator"));
        assertThat(Duration.ofMillis(server().oldestAgeMillis()).toHours()).isOne();
        assertThat(overview.transmissionDepth()).isOne();
    }

    @Test
    void countsOnlyWhatCommits() {
        Dialog dialog = send(begin(), "one", "two");
        platform.rolledBack(() -> send(dialog, "never"));
        activate(SERVER, new Probe());
        awaitIdle();
        dialog.end();
        awaitIdle();

        assertThat(List.of(server().enqueued(), server().received())).containsExactly(3L, 3L);
        assertThat(server().programs()).containsExactly(Probe.class.getName());
        assertThat(Stream.of(
                                Counter.SENDS,
                                Counter.LOCAL_MESSAGES_ENQUEUED,
                                Counter.MESSAGES_RECEIVED,
                                Counter.HANDLER_CALLS,
                                Counter.DIALOGS_BEGUN,
                                Counter.DIALOGS_ENDED,
                                Counter.TRANSACTION_ROLLBACKS)
                        .map(this::total))
                .containsExactly(3L, 3L, 3L, 2L, 1L, 2L, 1L);
        assertThat(engine.store().meters().enqueuedAtPriority(5)).isEqualTo(3);
    }

    @Test
    void noReadWaitsForAnOpenTransaction() {
        Talk talk = open();
        send(talk.client(), "one");
        one.run(() -> {
            queue(SERVER).receive(ALL);
            send(begin(), "uncommitted");
            send(broker().newDialog("Client", "Nowhere").contract("Talk").begin(), "held");
            admin().pause(CLIENT);
        });

        other.run(() -> {
            assertThat(engine.monitor().overviewNow().queues()).hasSize(2);
            // Derby shows the open transaction's RECEIVE as done.
            assertThat(queue(SERVER).peek(10)).hasSize(kind == DatabaseKind.DERBY ? 0 : 1);
            admin().diagnose();
            admin().diagnose(talk.server().handle());
            LiveViews.names().forEach(view -> admin().execute("SELECT * FROM sys." + view));
        });
        other.commit();
        engine.monitor().report();
    }

    @Test
    void theRecordsOfTheApiSurviveJson() throws Exception {
        begin().send(Message.of("Note", Body.text("héllo")).withHeaders(Map.of("a", "b")));
        var message = MessageSummary.of(queue(SERVER).peek(1).get(0));
        Diagnosis finding = admin().diagnose().get(0);
        Overview overview = engine.monitor().overviewNow();

        try (Jsonb json = JsonbBuilder.create()) {
            for (Object value : List.of(message, finding, overview)) {
                assertThat((Object) json.fromJson(json.toJson(value), value.getClass()))
                        .isEqualTo(value);
            }
        }
    }

    @Test
    void bodiesAreShownAsTextWhereTheyAreText() {
        Dialog dialog = begin();
        Stream.of(
                        Body.text("héllo"),
                        Body.bytes("<a/>".getBytes(StandardCharsets.UTF_16LE)),
                        Body.bytes(new byte[] {1, 2, -1}),
                        Body.empty(),
                        Body.text("x" + "é".repeat(70_000)))
                .forEach(body -> dialog.send("Note", body));

        assertThat(queue(SERVER).peek(9).stream()
                        .map(message -> MessageSummary.of(message).body()))
                .containsExactly("héllo", "<a/>", "0x0102FF", "", "x" + "é".repeat(65_535));
    }

    @Test
    void aCrowdedBrokerGivesTheSameAnswersWithoutReadingEveryMessage() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        send(begin(), "parked");
        platform.rolledBack(() -> queue(SERVER).receive(1));
        settle();
        advance(Duration.ofHours(1));
        Dialog first = send(begin(), "taken", "a1");
        Dialog second = send(begin(), "b1");
        send(first, "a2");
        send(second, "b2", "b3");
        platform.commit(() -> queue(SERVER).receive(target(first), 1));
        first.sendAll(Collections.nCopies(QueueSurvey.CROWD, note("bulk")));

        for (int run = 0; run < 2; run++) {
            assertThat(List.of(server().depth(), server().parked())).containsExactly(QueueSurvey.CROWD + 6L, 1L);
            List<ReceivedMessage> front = queue(SERVER).peek(8);
            assertThat(labels(front)).containsExactly("parked", "a1", "b1", "a2", "b2", "b3", "bulk", "bulk");
            assertThat(admin().queueStatus(SERVER).oldestEnqueueTime())
                    .contains(front.get(0).enqueueTime());
            int queueId = engine.store().catalog().id(QueueName.of(SERVER).key());
            var page = engine.store()
                    .inTransaction(transaction -> transaction
                            .storage()
                            .queues()
                            .oldest(queueId, Long.MAX_VALUE, front.get(2).queuingOrder(), 3));
            assertThat(page)
                    .extracting(waiting -> waiting.message().arrival())
                    .isEqualTo(front.subList(3, 6).stream()
                            .map(ReceivedMessage::queuingOrder)
                            .toList());
            restart();
        }
    }
}
