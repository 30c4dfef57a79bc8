package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimingCommandsTest {
    private TestDatabase database;

    private String parley(Object... arguments) {
        return Invocation.of(Map.of("PARLEY_URL", database.url()), "", arguments)
                .succeeded()
                .out();
    }

    @Test
    void anOperatorLimitsAQueueAndPausesFiresAndResumesASchedule() {
        try (TestDatabase created = DatabaseKind.DERBY.newDatabase()) {
            database = created;
            Invocation.of(Map.of("PARLEY_URL", database.url()), """
                            CREATE QUEUE Q; CREATE SERVICE S ON QUEUE Q ([DEFAULT]);
                            CREATE SCHEDULE Nightly CRON '0 2 * * *' FROM SERVICE S TO SERVICE 'S';
                            CREATE TOPIC T FROM SERVICE S; CREATE SUBSCRIPTION Own ON TOPIC T TO SERVICE 'S';""", "run", "-").succeeded();

            assertThat(parley("rate", "Q", "5", "per", "second")).contains("is 5 PER SECOND.");
            assertThat(parley("status", "--format", "json")).contains("\"max_rate\":\"5 PER SECOND\"");
            parley("rate", "Q", "none");
            assertThat(parley("export")).doesNotContain("MAX_RATE");

            parley("schedule", "pause", "Nightly");
            assertThat(parley("schedule", "--format", "csv")).contains("Nightly,PAUSED,0 2 * * *,UTC,S,S,DEFAULT,,");
            parley("schedule", "fire", "Nightly");
            assertThat(parley("subscriptions", "--format", "json"))
                    .contains("\"subscription\":\"Own\"", "\"waiting\":1");
            parley("schedule", "resume", "Nightly");
            assertThat(parley("schedule", "list", "--format", "csv")).contains("Nightly,ON,", "02:00:00");
            assertThat(parley("trends", "Q", "--period", "week", "--format", "csv"))
                    .startsWith("start_time,seconds,enqueued");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rate Q",
                "rate Q 0/second",
                "rate Q 5/day",
                "rate Q 1.5/hour",
                "schedule pause",
                "schedule Nightly",
                "schedule list Nightly",
                "trends --period year"
            })
    void wrongUsageIsRefusedBeforeTheBrokerIsReached(String line) {
        Invocation refused =
                Invocation.of(Map.of("PARLEY_URL", "jdbc:derby:memory:none"), "", (Object[]) line.split(" "));
        assertThat(refused.exit()).as(refused.err()).isEqualTo(2);
    }
}
