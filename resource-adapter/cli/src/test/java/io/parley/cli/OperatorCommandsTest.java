package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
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

    /** Begins the dialog {@code @h} to the queue Q of a new database, and runs the statements after that. */
    private void startDialog(DatabaseKind kind, String statements) {
        database = kind.newDatabase();
        run("""
                CREATE QUEUE Q; CREATE SERVICE S ON QUEUE Q ([DEFAULT]);
                DECLARE @h UNIQUEIDENTIFIER;
                BEGIN DIALOG @h FROM SERVICE S TO SERVICE 'S';
                """ + statements);
    }

    @AfterEach
    void dropDatabase() {
        if (database != null) {
            database.close();
        }
    }

    @ParameterizedTest
    @OnEachDatabase
    void anOperatorFindsWhatIsStuckAndMendsIt(DatabaseKind kind) {
        startDialog(kind, """
                    SEND ON CONVERSATION @h (N'=first'); SEND ON CONVERSATION @h (0x00FF01);""");
        assertThat(parley("peek", "Q", "--format", "csv").succeeded().out()).contains(",'=first", ",0x00FF01");
        assertThat(parley("pause", "Q").succeeded().out()).contains("Queue Q is off.");
        assertThat(parley("status", "--format", "json").succeeded().out())
                .contains("\"queue\":\"Q\",\"status\":\"OFF\",\"depth\":2", "\"servers\":[]");

        Invocation stuck = parley("diagnose");
        assertThat(stuck.exit()).isOne();
        assertThat(stuck.out())
                .contains("STUCK QUEUE_OFF", "Fix: ALTER QUEUE [Q] WITH STATUS = ON;", "STUCK NO_READER", "Stuck: 2.");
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

        assertThat(parley("failures", "Q", "--state", "DEAD_LETTER", "--format", "csv")
                        .succeeded()
                        .out())
                .contains("Q,It was still unread when its dialog was ended,0,2,");
        assertThat(parley("discard", "--cause", "another").succeeded().out()).contains("Discarded 0 messages.");
        assertThat(parley("discard", ids.get(1).replace("-", "")).succeeded().out())
                .contains("Discarded 1 message.");
        assertThat(parley("retry", "--all", "Q", "--format", "json").succeeded().out())
                .contains("[{\"retried\":1}]");
        assertThat(parley("peek", "Q").succeeded().out()).contains("=first").doesNotContain("0x00FF01");
        run("RECEIVE * FROM Q; RECEIVE * FROM Q;");
        assertThat(parley("diagnose").succeeded().out()).contains("Nothing is stuck.");
        assertThat(parley("audit", "--text", "queue Q", "--format", "csv")
                        .succeeded()
                        .out())
                .containsSubsequence("retry all failures of queue Q,1,true", "discard message", "resume", "pause");
    }

    @Test
    void anOperatorSearchesEndsADialogAndCorrectsItsDeadLetter(@TempDir Path folder) throws IOException {
        startDialog(DatabaseKind.DERBY, "SEND ON CONVERSATION @h ('riesling');");
        assertThat(parley("search", "riesling").succeeded().out()).contains("WAITING", "In queue Q");
        assertThat(parley("dialogs", "--service", "S").succeeded().out()).contains("INITIATOR", "TARGET");
        run("DECLARE @t UNIQUEIDENTIFIER; SELECT TOP 1 @t = conversation_handle FROM Q; END CONVERSATION @t;");

        assertThat(parley("end", "--state", "disconnected_inbound", "--format", "json")
                        .succeeded()
                        .out())
                .contains("\"ended\":1");
        String id = parley("peek", "--failed", "--format", "csv")
                .succeeded()
                .out()
                .lines()
                .toList()
                .get(1)
                .substring(0, 36);
        parley("retry", id, "--body", Files.writeString(folder.resolve("body"), "merlot"))
                .succeeded();

        assertThat(parley("peek", "Q").succeeded().out()).contains("merlot").doesNotContain("riesling");
    }

    @ParameterizedTest
    @OnEachDatabase
    void anOperatorFindsErasesAndPurges(DatabaseKind kind) {
        startDialog(kind, """
                    SEND ON CONVERSATION @h (N'for Bob'); SEND ON CONVERSATION @h (N'for Ann'); SEND ON CONVERSATION @h ('for Eve');""");
        database.execute("""
                    INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, message_key, headers)
                    VALUES ('S', 'S', 'DEFAULT', 'DEFAULT', 'P-4711', '{"customer": "c=17"}')""");

        assertThat(parley("find", "--key", "P-4711", "--format", "json")
                        .succeeded()
                        .out())
                .startsWith("[{\"place\":\"OUTBOX\"")
                .contains("\"message_key\":\"P-4711\"");
        assertThat(parley("find", "--group-key", "none", "--format", "json")
                        .succeeded()
                        .out())
                .isEqualToIgnoringNewLines("[]");
        String id = parley("find", "--text", "Eve", "--format", "csv")
                .succeeded()
                .out()
                .lines()
                .toList()
                .get(1)
                .split(",", -1)[2];
        assertThat(parley("peek", "Q").succeeded().out()).contains(id, "message_key", "due_time");
        assertThat(parley("find", "--id", id).succeeded().out()).contains("QUEUE", "for Eve");

        assertThat(parley("erase", "--text", "Ann", "--dry-run").succeeded().out())
                .contains("Would erase 1 message.");
        assertThat(parley("erase", "--text", "Ann").succeeded().out()).contains("Erased 1 message.");
        assertThat(parley("erase", "--header", "customer=c=17", "--format", "json")
                        .succeeded()
                        .out())
                .contains("[{\"erased\":1}]");
        assertThat(parley("purge", "Q", "--dry-run").succeeded().out()).contains("Would purge 2 messages.");
        assertThat(parley("purge", "Q").succeeded().out()).contains("Purged 2 messages.");

        assertThat(parley("peek", "Q").succeeded().out()).doesNotContain("for ");
        assertThat(parley("audit", "--format", "csv").succeeded().out())
                .hasLineCount(5)
                .containsSubsequence(
                        "purge queue Q,2,true",
                        "erase by header customer,1,true",
                        "erase by text,1,true",
                        "CREATE queue 'Q'")
                .doesNotContain("Ann", "c=17");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "peek",
                "peek Q --max 0",
                "retry",
                "retry --all Q --body b.xml",
                "discard --state SLEEPING",
                "discard 1-2-3-4-5",
                "diagnose --from S",
                "diagnose --contract C",
                "pause",
                "purge",
                "find",
                "erase --url jdbc:derby:memory:none",
                "erase --url jdbc:derby:memory:none --key a --text b",
                "erase --url jdbc:derby:memory:none --header customer",
                "status"
            })
    void wrongUsageExitsWithTwo(String line) {
        assertThat(Invocation.of((Object[]) line.split(" ")).exit()).isEqualTo(2);
    }
}
