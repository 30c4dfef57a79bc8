package io.parley.engine.patterns;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.ReceivedMessage;
import io.parley.ReceivedMessage.Status;
import io.parley.engine.store.browse.QueueSurvey;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Looking into a queue shows what a program will get, and when. */
class PeekTest extends OneWay {
    private static final String STATUSES = "SELECT status FROM parley.queue_messages ORDER BY queuing_order";

    @Test
    void aDelayedMessageIsNotReadyBeforeItsTime() {
        channel().send(note("now"));
        channel().send(note("later").withDelay(ofHours(1)));

        assertThat(queue(SERVER).peek(ALL))
                .extracting(ReceivedMessage::status)
                .containsExactly(Status.READY, Status.DELAYED);
        assertThat(database.column(STATUSES)).containsExactly("1", "2");
        advance(ofHours(1));
        assertThat(queue(SERVER).peek(ALL)).extracting(ReceivedMessage::status).containsOnly(Status.READY);
    }

    @Test
    void theEndOfAChannelsDialogIsNeitherShownNorCounted() {
        // A key's dead letter is sent again on a dialog that ends at once.
        broker().channel("Client", "Later", "Talk").send(keyed("k", "a"));
        ddl("CREATE SERVICE Later ON QUEUE ServerQueue");
        UUID refused = failures().get(0).id();
        ddl("ALTER SERVICE Later (ADD CONTRACT Talk)");
        admin().retry(refused);
        send(begin(), "b").end();
        settle();

        assertThat(rows("message")).isEqualTo(4);
        assertThat(labels(queue(SERVER).peek(ALL))).containsExactlyInAnyOrder("a", "b", "end");
        assertThat(admin().queueStatus(SERVER).depth()).isEqualTo(3);
        assertThat(database.column(STATUSES)).hasSize(3);
        assertThat(depthOfACrowd()).isEqualTo(3);
        restart();
        assertThat(depthOfACrowd()).isEqualTo(3);
        assertThat(drain(SERVER)).containsExactlyInAnyOrder("a", "b", "end");
    }

    private long depthOfACrowd() {
        return engine
                .store()
                .inTransaction(transaction -> transaction
                        .storage()
                        .queues()
                        .depthsByIndex(engine.clock().millis()))
                .values()
                .stream()
                .mapToLong(QueueSurvey.Depth::messages)
                .sum();
    }
}
