package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class OperatorCommandsTest {
    private TestDatabase database;

    private Invocation parley(Object... arguments) {
        return Invocation.of(Map.of("PARLEY_URL", database.url()), "", arguments);
    }

    private void run(String script) {
        Invocation.of(Map.of("PARLEY_URL", database.url()), script, "run", "-").succeeded();
    }

    @ParameterizedTest
    @OnEachDatabase
    void anOperatorFindsWhatIsStuckAndMendsIt(DatabaseKind kind) {
        try (TestDatabase created = kind.newDatabase()) {
            database = created;
            run("""
                    CREATE QUEUE Q; CREATE SERVICE S ON QUEUE Q ([DEFAULT]);
                    DECLARE @h UNIQUEIDENTIFIER;
                    BEGIN DIALOG @h FROM SERVICE S TO SERVICE 'S';
                    SEND ON CONVERSATION @h (N'=first'); SEND ON CONVERSATION @h (0x00FF01);""");
            assertThat(parley("peek", "Q", "--format", "csv").succeeded().out()).contains(",'=first", ",0x00FF01");
            assertThat(parley("pause", "Q").succeeded().out()).contains("Queue Q is off.");
            assertThat(parley("status", "--format", "json").succeeded().out())
                    .contains("\"queue\":\"Q\",\"status\":\"OFF\",\"depth\":2", "\"servers\":[]");

            Invocation stuck = parley("diagnose");
            assertThat(stuck.exit()).isOne();
            assertThat(stuck.out())
                    .contains(
                            "STUCK QUEUE_OFF",
                            "Fix: ALTER QUEUE [Q] WITH STATUS = ON;",
                            "STUCK NO_READER",
                            "Stuck: 2.");
            assertThat(parley("diagnose", "--from", "S", "--to", "s", "--format", "json")
                            .out())
                    .contains("\"code\":\"UNKNOWN_SERVICE\"", "Did you mean 'S'?");

            parley("resume", "Q").succeeded();
            run("DECLARE @t UNIQUEIDENTIFIER; SELECT TOP 1 @t = conversation_handle FROM Q; END CONVERSATION @t;");
            List<String> ids = parley("peek", "--failed", "--format", "csv")
                    .succeeded()
                    .out()
                    .lines()
                    .skip(1)
                    .map(line -> line.substring(0, 36))
                    .toList();
            assertThat(ids).hasSize(2);
            Invocation unknown = parley("discard", ids.get(0), UUID.randomUUID());
            assertThat(unknown.exit()).isOne();
            assertThat(unknown.err()).contains("Nothing was changed");

            assertThat(parley("discard", ids.get(1).replace("-", ""))
                            .succeeded()
                            .out())
                    .contains("Discarded 1 message.");
            assertThat(parley("retry", "--all", "Q", "--format", "json")
                            .succeeded()
                            .out())
                    .contains("[{\"retried\":1}]");
            assertThat(parley("peek", "Q").succeeded().out()).contains("=first").doesNotContain("0x00FF01");
            run("RECEIVE * FROM Q; RECEIVE * FROM Q;");
            assertThat(parley("diagnose").succeeded().out()).contains("Nothing is stuck.");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "peek",
                "peek Q --max 0",
                "retry",
                "discard 1-2-3-4-5",
                "diagnose --from S",
                "diagnose --contract C",
                "pause",
                "status"
            })
    void wrongUsageExitsWithTwo(String line) {
        assertThat(Invocation.of((Object[]) line.split(" ")).exit()).isEqualTo(2);
    }
}
