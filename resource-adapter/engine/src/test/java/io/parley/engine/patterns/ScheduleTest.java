package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerException;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.catalog.Export;
import io.parley.engine.model.definition.Catalog;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ScheduleTest extends OneWay {
    private static final String HOURLY =
            "CREATE SCHEDULE Hourly CRON '0 * * * *' FROM SERVICE Client TO SERVICE 'Server' ON CONTRACT Talk MESSAGE TYPE Note ('tick')";
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Instant START = Instant.parse("2090-01-01T00:30:00Z");

    @BeforeEach
    void setTheClock() {
        set(engine, START);
    }

    private static void set(Engine server, Instant time) {
        server.clock().stop();
        server.clock()
                .advance(Duration.ofMillis(time.toEpochMilli() - server.clock().millis()));
    }

    private List<String> dueTimes() {
        List<String> times = new ArrayList<>();
        for (List<ReceivedMessage> taken = take(SERVER); !taken.isEmpty(); taken = take(SERVER)) {
            taken.forEach(message -> times.add(message.dueTime().orElseThrow().toString()));
        }
        return times;
    }

    @Test
    void eachTimeSendsOneMessageThatCarriesIt() {
        ddl(HOURLY);
        advance(Duration.ofMinutes(29));
        assertThat(take(SERVER)).isEmpty();

        advance(Duration.ofMinutes(1));
        assertThat(take(SERVER)).singleElement().satisfies(message -> {
            assertThat(message.body().asText()).isEqualTo("tick");
            assertThat(message.key()).hasValue("Hourly");
            assertThat(message.dueTime()).hasValue(Instant.parse("2090-01-01T01:00:00Z"));
        });
        advance(HOUR.plusMinutes(5));
        assertThat(dueTimes()).containsExactly("2090-01-01T02:00:00Z");

        ddl("DROP SCHEDULE hourly; DROP SCHEDULE IF EXISTS Hourly");
        advance(HOUR);
        assertNothingIsLeft();
    }

    @Test
    void afterAnOutageItFiresOnceForTheLastTime() {
        ddl(HOURLY);
        restart();
        set(engine, START.plus(Duration.ofHours(5)));
        settle();

        assertThat(dueTimes()).containsExactly("2090-01-01T05:00:00Z");
    }

    @Test
    void orForEachMissedTimeInOrder() {
        ddl(HOURLY + " WITH MISSED = EACH");
        restart();
        set(engine, START.plus(Duration.ofHours(450)));
        settle();

        assertThat(dueTimes()).hasSize(450).isSorted().doesNotHaveDuplicates().startsWith("2090-01-01T01:00:00Z");
    }

    @Test
    void itKeepsItsLocalTimeWhenTheClocksChange() {
        ddl(
                "CREATE SCHEDULE Nightly CRON '30 2 * * *' TIME ZONE 'Europe/Berlin' FROM SERVICE Client TO SERVICE 'Server'"
                        + " WITH MISSED = EACH");
        advance(Duration.ofDays(365));

        assertThat(dueTimes().stream()
                        .map(time -> LocalDate.ofInstant(Instant.parse(time), ZoneId.of("Europe/Berlin"))))
                .hasSize(365)
                .doesNotHaveDuplicates();
    }

    @Test
    void serversThatComeToATimeTogetherSendItOnce() {
        ddl(HOURLY + " WITH MISSED = EACH");
        withSecondServer(second -> {
            for (int hour = 1; hour <= 10; hour++) {
                set(engine, START.plus(Duration.ofHours(hour)));
                set(second, START.plus(Duration.ofHours(hour)));
                CompletableFuture<Void> theirs = CompletableFuture.runAsync(second::runHousekeeping);
                engine.runHousekeeping();
                theirs.join();
            }
        });
        settle();

        assertThat(dueTimes()).hasSize(10).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aTimeWhoseTransactionFailsIsSentLater() {
        ddl(HOURLY);
        engine.close();
        database.execute("ALTER TABLE parley.schedule_times ADD CONSTRAINT never_sent CHECK (last_due IS NULL)");
        try {
            restart();
            set(engine, START);
            assertThatThrownBy(() -> advance(HOUR)).isInstanceOf(BrokerException.class);
            assertThat(take(SERVER)).isEmpty();
        } finally {
            engine.close();
            database.execute("ALTER TABLE parley.schedule_times DROP CONSTRAINT never_sent");
            restart();
        }
        set(engine, START.plus(HOUR));
        settle();

        assertThat(dueTimes()).containsExactly("2090-01-01T01:00:00Z");
    }

    @Test
    void aPausedScheduleMissesNothingAndApplyLeavesItPaused() {
        ddl(HOURLY + " WITH MISSED = EACH");
        ddl("ALTER SCHEDULE Hourly WITH STATUS = OFF");
        assertThat(admin().apply(HOURLY + " WITH MISSED = EACH")).isEmpty();
        advance(Duration.ofHours(3));
        ddl("ALTER SCHEDULE Hourly WITH STATUS = ON");
        settle();
        assertThat(dueTimes()).isEmpty();

        advance(HOUR);
        assertThat(dueTimes()).containsExactly("2090-01-01T04:00:00Z");
    }

    @Test
    void itIsFiredByHandInTheCallersTransaction() {
        ddl(HOURLY + " WITH STATUS = OFF");
        one.run(() -> admin().fire("hourly"));
        one.rollback();
        admin().fire("Hourly");
        ddl("PRINT 'now'\nFIRE SCHEDULE Hourly");

        assertThat(dueTimes()).containsExactly(START.toString(), START.toString());
    }

    @Test
    void applyKeepsItsPlaceUnlessItsTimesChange() {
        admin().apply(HOURLY);
        engine.clock().advance(HOUR);
        assertThat(admin().apply(HOURLY.replace("tick", "tock"))).containsExactly("ALTER SCHEDULE Hourly");
        settle();
        assertThat(drain(SERVER)).containsExactly("tock");

        ddl("ALTER SCHEDULE Hourly CRON '45 * * * *'");
        assertThat(admin().execute("SELECT next_time, last_time FROM sys.schedules")
                        .get(0)
                        .rows())
                .containsExactly(List.of(Instant.parse("2090-01-01T01:45:00Z"), Instant.parse("2090-01-01T01:00:00Z")));
    }

    @Test
    void exportGivesAScriptThatBringsTheSameBack() {
        ddl("""
                CREATE SCHEDULE [Night ly] CRON '0 2 * * *' TIME ZONE 'Europe/Berlin' FROM SERVICE Client TO SERVICE 'Server'
                    ON CONTRACT Talk MESSAGE TYPE Document ('<a b=''é''/>') WITH MISSED = EACH, STATUS = OFF
                CREATE SCHEDULE Plain CRON '* * * * *' FROM SERVICE Client TO SERVICE 'Elsewhere'""");
        Catalog before = engine.definitions().current();
        restart();

        String exported = Export.script(engine.definitions().current());
        assertThat(exported)
                .isEqualTo(Export.script(before))
                .contains("'Europe/Berlin'", "MISSED = EACH, STATUS = OFF");
        assertThat(admin().apply(exported)).isEmpty();
        ddl("DROP SCHEDULE [Night ly] DROP SCHEDULE Plain");
        assertThat(admin().apply(exported)).hasSize(2);
    }

    @Test
    void whatItsTargetRefusesIsADeadLetterThatKeepsItsTime() {
        ddl(HOURLY);
        ddl("ALTER SERVICE Server (DROP CONTRACT Talk)");
        advance(HOUR);
        assertThat(deadLetters()).containsExactly("tick");

        ddl("ALTER SERVICE Server (ADD CONTRACT Talk)");
        admin().retry(failures().get(0).id());
        assertThat(dueTimes()).containsExactly("2090-01-01T01:00:00Z");
    }

    @Test
    void mistakesAreNamed() {
        assertRefused(0, () -> ddl(HOURLY.replace("0 * * * *", "61 * * * *")), "'61 * * * *' is no cron expression");
        assertRefused(0, () -> ddl(HOURLY.replace(" FROM", " TIME ZONE 'Europe/Berln' FROM")), "Europe/Berlin");
        assertRefused(0, () -> ddl(HOURLY.replace("Client", "Nobody")), "service 'Nobody'");
        assertRefused(8431, () -> ddl(HOURLY.replace("Note", "Reply")), "message type 'Reply'");
        assertRefused(9615, () -> ddl(HOURLY.replace("Note ('tick')", "Document ('<open>')")), "schedule 'Hourly'");
        assertRefused(208, () -> admin().fire("Hourly"), "schedule 'Hourly'");
        assertNothingIsLeft();

        ddl(HOURLY);
        assertRefused(102, () -> ddl("ALTER SCHEDULE Hourly"), "changes nothing");
        assertRefused(0, () -> ddl("DROP SERVICE Client"), "schedule 'Hourly'");
        assertRefused(0, () -> admin().apply("CREATE CONTRACT Talk (Request SENT BY INITIATOR)"), "schedule 'Hourly'");
    }
}
