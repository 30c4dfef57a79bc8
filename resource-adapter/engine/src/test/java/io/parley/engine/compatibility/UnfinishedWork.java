package io.parley.engine.compatibility;

import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.note;
import static io.parley.engine.conformance.Conformance.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.conformance.Probe;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** What a fixture holds. Each kind of work has a queue of its own, and {@link WorkFinisher} completes it. */
final class UnfinishedWork {
    /** Over one chunk, and no two chunks begin alike. */
    static final String LONG_TEXT = "a long body, ".repeat(50_000);

    static final Message ONCE = note("first").withKey("k").withDeduplicationId("once", Duration.ofDays(1));

    private static final String DEFINITIONS = """
            CREATE MESSAGE TYPE Note;
            CREATE CONTRACT Talk (Note SENT BY ANY);
            CREATE QUEUE Client;
            CREATE QUEUE Waiter;
            CREATE QUEUE Stock WITH RETENTION = ON;
            CREATE QUEUE Later;
            CREATE QUEUE Archive;
            CREATE QUEUE Worker;
            CREATE QUEUE Reader;
            CREATE QUEUE Fussy WITH POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 1, ACTION = PARK);
            CREATE QUEUE Picky WITH POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER);
            CREATE SERVICE Client ON QUEUE Client;
            CREATE SERVICE Waiter ON QUEUE Waiter;
            CREATE SERVICE Stock ON QUEUE Stock (Talk);
            CREATE SERVICE Later ON QUEUE Later (Talk);
            CREATE SERVICE Archive ON QUEUE Archive (Talk);
            CREATE SERVICE Worker ON QUEUE Worker (Talk);
            CREATE SERVICE Reader ON QUEUE Reader (Talk);
            CREATE SERVICE Fussy ON QUEUE Fussy (Talk);
            CREATE SERVICE Picky ON QUEUE Picky (Talk);
            CREATE BROKER PRIORITY Urgent FOR CONVERSATION SET (LOCAL_SERVICE_NAME = Stock, PRIORITY_LEVEL = 9);
            CREATE ROUTE ToFar WITH SERVICE_NAME = 'Far', ADDRESS = 'TCP://127.0.0.1:4022';
            CREATE TOPIC News FROM SERVICE Client ON CONTRACT Talk;
            CREATE SUBSCRIPTION Asia ON TOPIC News TO SERVICE 'Reader' WHERE region = 'asia';
            """;

    private UnfinishedWork() {}

    static void begin(FutureBroker broker) throws SQLException {
        broker.sql(DEFINITIONS);
        BrokerConnection connection = broker.connection;

        Dialog open =
                send(dialog(connection, "Client", "Stock").groupKey("order 7").begin(), "one");
        open.send(note("zwei, 二").withKey("k").withHeader("région", "\"north\""));
        broker.platform.commit(
                () -> send(connection.queue("Stock").receive(1).get(0).dialog(), "got one"));

        dialog(connection, "Waiter", "Stock").begin().setTimer(Duration.ofHours(2));
        dialog(connection, "Waiter", "Stock").lifetime(Duration.ofHours(6)).begin();
        dialog(connection, "Client", "Later").begin().send(note("last").withDelay(Duration.ofHours(4)));

        send(dialog(connection, "Client", "Archive").begin(), LONG_TEXT).end();

        send(dialog(connection, "Client", "Fussy").begin(), "bad", "last");
        send(dialog(connection, "Client", "Picky").begin(), "bad");
        fail(broker, "Fussy", FailedMessage.State.PARKED);
        fail(broker, "Picky", FailedMessage.State.DEAD_LETTER);

        send(dialog(connection, "Client", "Absent").begin(), "held", "last");
        send(dialog(connection, "Client", "Far").encryption(false).begin(), "remote", "last");

        connection
                .channel("Client", "Worker", "Talk")
                .sendAll(List.of(ONCE, note("second").withKey("k")));
        connection.topic("News").publish(news("old news", "asia"));
        broker.platform.update("""
                INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, message_key, body_text)
                VALUES ('Client', 'Worker', 'Talk', 'Note', 'k', 'from the outbox')""");
    }

    static DialogBuilder dialog(BrokerConnection connection, String from, String to) {
        return connection.newDialog(from, to).contract("Talk");
    }

    static Message news(String text, String region) {
        return note(text).withKey("k").withHeader("region", region);
    }

    private static void fail(FutureBroker broker, String queue, FailedMessage.State outcome) {
        Readers readers = broker.engine.activate(ReaderSettings.of(queue), Program.of(Probe.failingOnBad()));
        try (readers) {
            eventually(() -> assertThat(broker.connection.admin().failures(queue, 10))
                    .extracting(FailedMessage::state)
                    .containsExactly(outcome));
        }
    }
}
