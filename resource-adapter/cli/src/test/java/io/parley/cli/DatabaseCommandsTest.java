package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.cli.output.Streams;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class DatabaseCommandsTest {
    private static final String DEFINITIONS = "CREATE QUEUE Q;\nCREATE SERVICE S ON QUEUE Q ([DEFAULT]);\n";
    private static final String SEND =
            "DECLARE @h UNIQUEIDENTIFIER;\nBEGIN DIALOG @h FROM SERVICE S TO SERVICE 'S';\nSEND ON CONVERSATION @h (N'=1+1');\n";

    private static TestDatabase derby;
    private TestDatabase database;

    @BeforeAll
    static void createDatabase() {
        derby = DatabaseKind.DERBY.newDatabase();
    }

    @AfterAll
    static void dropDatabase() {
        derby.close();
    }

    @BeforeEach
    void useDerby() {
        database = derby;
    }

    private Invocation parley(String input, Object... arguments) {
        return Invocation.of(Map.of("PARLEY_URL", database.url()), input, arguments);
    }

    @Test
    void applyRunAndExportWorkOnTablesThatADbaHasMade() {
        try (TestDatabase postgres = DatabaseKind.POSTGRESQL.newDatabase()) {
            database = postgres;
            assertThat(parley("", "export", "--no-migrate").err()).contains("parley schema");
            postgres.execute(parley("", "schema").succeeded().out());

            assertThat(parley(DEFINITIONS, "apply", "-", "--dry-run", "--no-migrate")
                            .succeeded()
                            .out())
                    .contains("2 changes would be made");
            assertThat(parley(DEFINITIONS, "apply", "-").succeeded().out().lines())
                    .containsExactly("CREATE QUEUE Q", "CREATE SERVICE S", "2 changes made.");
            String exported = parley("", "export").succeeded().out();
            assertThat(parley(exported, "apply", "-", "--format", "json")
                            .succeeded()
                            .out())
                    .startsWith("{\"changes\":[],");

            Invocation run = parley(
                    "USE Shop\n" + SEND
                            + "PRINT 'sent' SELECT COUNT(*), NULL AS n FROM Q SELECT status FROM Q WHERE 1 = 0",
                    "run",
                    "-",
                    "--format",
                    "json");
            assertThat(run.succeeded().out().lines()).containsExactly("[{\"column1\":1,\"n\":null}]", "[]");
            assertThat(run.err()).contains("USE is passed over", "sent");

            Invocation refused = parley("DROP SERVICE S", "apply", "-");
            assertThat(refused.exit()).isEqualTo(1);
            assertThat(refused.err()).contains("1 queued message", "--force");
            assertThat(parley("DROP SERVICE S", "apply", "-", "--force")
                            .succeeded()
                            .out())
                    .contains("DROP SERVICE S");
        }
    }

    @Test
    void runStopsAtTheFirstFailureWithItsNumber() {
        Invocation run = parley("BEGIN TRAN\nCREATE QUEUE Twice\nCREATE QUEUE twice\nCOMMIT", "run", "-");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).startsWith("stdin:3:1: ").contains("(error 2714)");
        assertThat(parley("", "export").out()).doesNotContain("Twice");
    }

    @Test
    void theShellKeepsVariablesAndGoesOnAfterAFailure() {
        Invocation shell = parley(DEFINITIONS + "BEGIN TRAN;\n" + SEND + """
                SEND ON CONVERSATION @h MESSAGE TYPE Unknown;
                IF 1 = 0 PRINT 'then';
                ELSE PRINT 'else';
                COMMIT;
                GO
                CREATE PROCEDURE P AS PRINT 'body';
                DROP SERVICE S;
                GO
                PRINT 'again';
                GO 2
                RECEIVE CAST(message_body AS NVARCHAR(9)) AS body FROM Q
                exit
                PRINT 'too late';
                """, "shell", "--format", "csv");
        assertThat(shell.out().lines()).containsExactly("body", "'=1+1");
        assertThat(shell.err().lines()).hasSize(6).contains("else", "again");
        assertThat(shell.err())
                .contains("stdin:7:1: ", "(error 8428)", "DROP SERVICE is not run", "CREATE PROCEDURE is not run");
        assertThat(shell.exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET IMPLICIT_TRANSACTIONS ON;",
                ":connect other",
                ":on error exit\nDROP QUEUE None;",
                ":exit",
                "SET XACT_ABORT ON;\nBEGIN TRAN;\nDROP QUEUE None;",
                "DROP QUEUE None; BEGIN TRAN;",
                "DROP QUEUE None; SET NOEXEC ON;"
            })
    void aPipedShellDoesNotGoOnPastWhatTheRestCountsOn(String lines) {
        Invocation shell = parley("PRINT 'before';\n" + lines + "\nPRINT 'after';\n", "shell");

        assertThat(shell.out().lines()).containsExactly("before");
        assertThat(shell.exit()).isEqualTo(lines.equals(":exit") ? 0 : 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RECEIVE * FROM Q",
                "DECLARE @b NVARCHAR(9) BEGIN TRAN RECEIVE @b = message_body FROM Q PRINT @b COMMIT"
            })
    void whatCouldNotBeWrittenOutIsNotConsumed(String script) {
        try (TestDatabase own = DatabaseKind.DERBY.newDatabase()) {
            database = own;
            parley(DEFINITIONS + SEND, "run", "-").succeeded();
            var closed = new PrintWriter(Writer.nullWriter());
            closed.close();
            var err = new StringWriter();
            var in = new ByteArrayInputStream(script.getBytes(StandardCharsets.UTF_8));

            int exit = Parley.execute(
                    new Streams(in, closed, new PrintWriter(err), Map.of(), false), "run", "-", "--url", own.url());

            assertThat(exit).isOne();
            assertThat(err.toString()).contains("could not be written");
            assertThat(parley("", "peek", "Q").succeeded().out()).contains("=1+1");
        }
    }

    @Test
    void thePasswordComesFromTheEnvironmentAndStaysOutOfScripts() {
        var options = new DatabaseOptions();
        Map<String, String> environment = Map.of("PARLEY_URL", "jdbc:derby:x", "PARLEY_PASSWORD", "hush");
        assertThat(options.target(environment).orElseThrow().password()).isEqualTo("hush");
        assertThat(Invocation.of(environment, "CREATE QUEUE [$(PARLEY_PASSWORD)]", "check", "-")
                        .out())
                .doesNotContain("hush");
    }
}
