package io.parley.adoption.shop;

import static io.parley.adoption.Manual.block;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Channel;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ResultTable;
import io.parley.testing.TestBroker;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's examples of rates, schedules, named messages and expiry. */
public class TimingExamplesTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromScript("""
            CREATE MESSAGE TYPE Settle VALIDATION = WELL_FORMED_XML;
            CREATE MESSAGE TYPE Remind;
            CREATE MESSAGE TYPE Quote;
            CREATE CONTRACT Settling (Settle SENT BY INITIATOR, Remind SENT BY INITIATOR, Quote SENT BY INITIATOR);
            CREATE QUEUE OfficeQueue;
            CREATE QUEUE BankQueue;
            CREATE SERVICE Office ON QUEUE OfficeQueue;
            CREATE SERVICE Settlement ON QUEUE BankQueue (Settling);""");

    private final Body body = Body.text("7");
    private final List<LocalDate> settled = new ArrayList<>();
    private BrokerConnection connection;

    /** Settles the day that it is asked to. */
    public class Settlement {
        @OnMessage("Settle")
        public void settle(ReceivedMessage message) {
            settled.add(LocalDate.ofInstant(message.dueTime().orElseThrow(), ZoneId.of("Europe/Berlin")));
        }

        @OnMessage
        public void other(ReceivedMessage message) {}
    }

    @BeforeEach
    void connect() {
        connection = broker.createConnection();
        broker.register("BankQueue", new Settlement());
    }

    private Channel channel() {
        return connection.channel("Office", "Settlement", "Settling");
    }

    @Test
    void aRate() {
        connection.admin().apply(block("service-programs.md", "CREATE QUEUE BankQueue"));
        channel().sendAll(Collections.nCopies(12, Message.of("Quote", body)));

        broker.deliver();
        assertThat(broker.messages("BankQueue")).hasSize(7);
        broker.advance(Duration.ofSeconds(1));
        broker.deliver();
        assertThat(broker.messages("BankQueue")).hasSize(2);
    }

    @Test
    void aSchedule() {
        connection.admin().apply(block("schedules.md", "CREATE SCHEDULE"));
        broker.advance(Duration.ofDays(3));
        broker.deliver();
        assertThat(settled).hasSize(1);

        ResultTable shown = connection
                .admin()
                .execute(block("schedules.md", "ALTER SCHEDULE"))
                .get(0);
        broker.deliver();
        assertThat(settled).hasSize(2).endsWith(LocalDate.ofInstant(broker.now(), ZoneId.of("Europe/Berlin")));
        assertThat(shown.rows())
                .singleElement()
                .satisfies(row -> assertThat((Instant) row.get(2)).isAfter(broker.now()));
    }

    @Test
    void namedMessages() {
        Channel reminders = channel();
        int id = 7;
        reminders.schedule("remind 8", Message.of("Remind", Body.text("8")).withDelay(Duration.ofDays(3)));

        reminders.schedule("remind " + id, Message.of("Remind", body).withDelay(Duration.ofDays(3)));
        boolean inTime = reminders.cancel("remind " + id);
        broker.advance(Duration.ofDays(3));

        assertThat(inTime).isTrue();
        assertThat(broker.messages("BankQueue"))
                .extracting(message -> message.body().asText())
                .containsExactly("8");
    }

    @Test
    void expiry() {
        Channel quotes = channel();
        quotes.send(Message.of("Quote", body).withTimeToLive(Duration.ofMinutes(5)));
        broker.advance(Duration.ofMinutes(5));

        assertThat(broker.messages("BankQueue")).isEmpty();
        assertThat(broker.failures()).extracting(FailedMessage::state).containsExactly(FailedMessage.State.DEAD_LETTER);
    }
}
