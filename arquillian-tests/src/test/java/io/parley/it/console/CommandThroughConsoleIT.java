package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static io.parley.it.console.Installation.ADMIN;
import static io.parley.it.console.Installation.VIEWER;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.ServerSetup;
import io.parley.it.harness.Apps;
import io.parley.it.harness.ServerLog;
import io.parley.it.harness.SharedServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code parley} command's own jar, with {@code --server}. */
@Tag("derby-only")
class CommandThroughConsoleIT extends WithConsole {
    private record Run(int exit, String out, String err) {
        String succeeded() {
            assertThat(exit).as(err).isZero();
            return out;
        }
    }

    @TempDir
    Path folder;

    @Test
    void applyTakesAlongIncludedFilesAndVariablesAndExportShowsTheResult() throws Exception {
        write("scripts/main.sql", ":r parts\\Queue.SQL\nCREATE SERVICE [$(name)] ON QUEUE Bakery;");
        Files.write(write("scripts/parts/queue.sql", ""), "CREATE QUEUE Bakery;".getBytes(StandardCharsets.UTF_16));

        assertThat(parley(ADMIN, "", "apply", "scripts", "-v", "name=Cook", "--dry-run")
                        .succeeded())
                .contains("2 changes would be made");
        assertThat(console.application.enabledQueues()).doesNotContain("Bakery");
        assertThat(parley(ADMIN, "", "apply", "./scripts/main.sql", "-v", "name=Baker")
                        .succeeded())
                .contains("CREATE QUEUE Bakery", "CREATE SERVICE Baker", "2 changes made");
        assertThat(parley(VIEWER, "", "export").succeeded())
                .contains("CREATE SERVICE [Baker] ON QUEUE [dbo].[Bakery];");
        assertThat(console.get(VIEWER, "audit").body())
                .contains("apply scripts/main.sql: CREATE QUEUE Bakery, CREATE SERVICE Baker");
    }

    @Test
    void runShowsWhatCameBeforeAFailureAndWhereThatWasAndLogsNoneOfItsText() throws Exception {
        write(
                "a.sql",
                "CREATE QUEUE Scullery;\nSELECT 1 AS n, 1.50 AS d, NULL AS z, 0xAB AS b, N'sécret' AS t;\nDROP QUEUE Attic;");
        ServerLog log = ServerLog.fromNow(SharedServer.setup());

        Run run = parley(ADMIN, "", "run", "a.sql", "--format", "json");

        assertThat(run.exit).isEqualTo(1);
        assertThat(run.out)
                .isEqualToIgnoringWhitespace(
                        "[{\"n\": 1, \"d\": 1.50, \"z\": null, \"b\": \"0xAB\", \"t\": \"sécret\"}]");
        assertThat(run.err).startsWith("a.sql:3:1: ").contains("Attic");
        assertThat(log.lines())
                .filteredOn(line -> line.contains("[io.parley.audit]"))
                .singleElement()
                .asString()
                .contains("chef", "run a.sql: CREATE queue 'Scullery'", "a.sql:3:1")
                .doesNotContain("cret");
    }

    @Test
    void theShellKeepsATransactionTogetherAndRollsBackOneThatIsLeftOpen() throws Exception {
        console.application.execute(Apps.service("Hatch"));
        String send = """
                BEGIN TRANSACTION;
                GO
                DECLARE @h UNIQUEIDENTIFIER;
                BEGIN DIALOG @h FROM SERVICE Waiter TO SERVICE '$(to)' WITH ENCRYPTION = OFF;
                SEND ON CONVERSATION @h ('%s');
                GO
                """;
        String typed = ":setvar to Hatch\n" + send.formatted("undone") + "ROLLBACK;\nGO\n" + send.formatted("kept")
                + "COMMIT;\nGO\n" + send.formatted("open");

        Run run = parley(ADMIN, typed, "shell");

        assertThat(run.exit).isEqualTo(1);
        assertThat(run.err).startsWith("stdin:22:1: The script ends in a transaction");
        assertThat(console.json("api/messages?queue=Hatch").asJsonArray())
                .extracting(message -> message.asJsonObject().getString("body"))
                .containsExactly("kept");
    }

    @Test
    void aDialogIsSearchedForListedAndEnded() throws Exception {
        console.application.execute(Apps.service("Vintner"));
        console.converse("Vintner", List.of("'riesling'"));

        assertThat(parley(VIEWER, "", "search", "riesling").succeeded())
                .contains("WAITING", "In queue Vintner", "waits_for");
        assertThat(parley(
                                VIEWER,
                                "",
                                "dialogs",
                                "--service",
                                "Vintner",
                                "--state",
                                "conversing,error",
                                "--older-than",
                                "0s")
                        .succeeded())
                .contains("TARGET", "Waiter");
        assertThat(parley(ADMIN, "", "end", "--service", "Vintner", "--format", "json")
                        .succeeded())
                .isEqualToIgnoringWhitespace("[{\"ended\": 1, \"with_error\": 1, \"with_messages\": 1, \"left\": 0}]");
    }

    @Test
    void aReceiveCommitsOnlyOnceTheCommandHasWrittenItsRows() throws Exception {
        console.application.execute(Apps.service("CakeStand") + """

                DECLARE @h UNIQUEIDENTIFIER;
                BEGIN DIALOG @h FROM SERVICE Waiter TO SERVICE 'CakeStand' WITH ENCRYPTION = OFF;
                SEND ON CONVERSATION @h ('scone');""");
        String receive = "WAITFOR (RECEIVE CAST(message_body AS VARCHAR(9)) FROM CakeStand), TIMEOUT 120000";

        Process unheard = command(ADMIN, "run", "-").start();
        try {
            unheard.getInputStream().close();
            try (OutputStream in = unheard.getOutputStream()) {
                in.write(receive.getBytes(StandardCharsets.UTF_8));
            }
            assertThat(unheard.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            unheard.destroyForcibly();
        }
        assertThat(unheard.exitValue()).isOne();
        assertThat(Files.readString(folder.resolve("err"))).contains("Standard output could not be written");

        assertThat(parley(ADMIN, receive, "run", "-").succeeded()).contains("scone");
        assertThat(console.json("api/messages?queue=CakeStand").asJsonArray()).isEmpty();
    }

    @Test
    void theShellKeepsWhatSetHasSaidFromOneRequestToTheNext() throws Exception {
        String typed = "SET NOEXEC ON\nGO\nPRINT 'stopped'\nGO\nSET NOEXEC OFF\nGO\nPRINT 'run'\nGO\n";

        assertThat(parley(ADMIN, typed, "shell").succeeded().lines()).containsExactly("run");
    }

    @Test
    void anOperatorFindsWhatIsStuckAndMendsIt() throws Exception {
        String retried = console.burn("quiche").getString("id");
        String discarded = console.burn("flan").getString("id");

        assertThat(parley(VIEWER, "", "status").out).contains("Kitchen");
        assertThat(parley(VIEWER, "", "peek", "Kitchen").succeeded()).contains("quiche", "flan");
        assertThat(parley(VIEWER, "", "peek", "--failed", "Kitchen").succeeded())
                .containsIgnoringCase(retried);
        Run diagnosis = parley(VIEWER, "", "diagnose");
        assertThat(diagnosis.exit).isEqualTo(1);
        assertThat(diagnosis.out).contains("Kitchen", "parked");

        parley(ADMIN, "", "pause", "Kitchen").succeeded();
        assertThat(console.application.enabledQueues()).doesNotContain("Kitchen");
        parley(ADMIN, "", "discard", discarded).succeeded();
        parley(ADMIN, "", "retry", retried).succeeded();
        parley(ADMIN, "", "resume", "Kitchen").succeeded();
        eventually(() -> assertThat(console.application.ledger("quiche")).containsExactly("served"));
        assertThat(console.failuresOf("flan")).isEmpty();
        assertThat(console.application.ledger("flan")).isEmpty();
    }

    @Test
    void failuresAreCountedCorrectedAndDiscardedByCause() throws Exception {
        console.application.execute(Apps.service("Tureen") + """

                DECLARE @h UNIQUEIDENTIFIER;
                BEGIN DIALOG @h FROM SERVICE Waiter TO SERVICE 'Tureen' WITH ENCRYPTION = OFF;
                SEND ON CONVERSATION @h ('sop'); SEND ON CONVERSATION @h ('b'); SEND ON CONVERSATION @h ('c');
                SELECT TOP 1 @h = conversation_handle FROM Tureen;
                END CONVERSATION @h;""");
        String id = console.json("api/failures?queue=Tureen")
                .asJsonArray()
                .getJsonObject(0)
                .getString("id");
        String cause = "It was still unread when its dialog was ended";
        write("body.txt", "soup");

        assertThat(parley(VIEWER, "", "failures", "Tureen", "--format", "csv").succeeded())
                .contains("Tureen," + cause + ",0,3,");
        parley(ADMIN, "", "retry", id, "--body", "body.txt").succeeded();
        assertThat(parley(ADMIN, "", "discard", "--all", "Tureen", "--cause", cause)
                        .succeeded())
                .contains("Discarded 2 messages.");

        assertThat(parley(ADMIN, "", "retry", "--all", "Tureen").succeeded()).contains("Retried 0 messages.");
        assertThat(console.application.receive("Tureen")).isEqualTo("soup");
    }

    @Test
    void anAdministratorFindsErasesAndPurgesAndTheAuditNamesNoValue() throws Exception {
        console.application.execute(Apps.service("ColdStore") + """

                DECLARE @h UNIQUEIDENTIFIER;
                BEGIN DIALOG @h FROM SERVICE Waiter TO SERVICE 'ColdStore' WITH ENCRYPTION = OFF;
                SEND ON CONVERSATION @h ('for Zebedee');
                SEND ON CONVERSATION @h ('for the house');""");

        assertThat(parley(ADMIN, "", "find", "--text", "Zebedee").succeeded())
                .contains("for Zebedee")
                .doesNotContain("house");
        assertThat(parley(VIEWER, "", "erase", "--text", "Zebedee").err).contains("needs the role parley-admin");
        parley(ADMIN, "", "erase", "--text", "Zebedee").succeeded();
        parley(ADMIN, "", "purge", "ColdStore", "--dry-run").succeeded();
        assertThat(console.json("api/messages?queue=ColdStore").asJsonArray())
                .extracting(message -> message.asJsonObject().getString("body"))
                .containsExactly("for the house");

        parley(ADMIN, "", "purge", "ColdStore").succeeded();
        assertThat(console.json("api/messages?queue=ColdStore").asJsonArray()).isEmpty();
        assertThat(parley(VIEWER, "", "audit").succeeded())
                .contains("chef", "erase by text", "purge queue ColdStore")
                .doesNotContain("Zebedee");
        assertThat(console.get(VIEWER, "audit").body()).doesNotContain("Zebedee");
    }

    @Test
    void ratesSchedulesSubscriptionsAndTrendsAreOperated() throws Exception {
        console.application.execute(Apps.service("Belfry") + """
                CREATE SCHEDULE Matins CRON '0 5 29 2 *' FROM SERVICE Waiter TO SERVICE 'Belfry'
                CREATE TOPIC Peals FROM SERVICE Waiter
                CREATE SUBSCRIPTION Ringer ON TOPIC Peals TO SERVICE 'Belfry'""");

        parley(ADMIN, "", "rate", "Belfry", "7/minute").succeeded();
        assertThat(console.get(VIEWER, "api/export").body()).contains("MAX_RATE = 7 PER MINUTE");
        parley(ADMIN, "", "rate", "Belfry", "none").succeeded();
        for (String action : List.of("pause", "fire", "resume")) {
            parley(ADMIN, "", "schedule", action, "Matins").succeeded();
        }

        assertThat(console.get(VIEWER, "audit").body())
                .containsSubsequence(
                        "resume schedule Matins",
                        "fire schedule Matins",
                        "pause schedule Matins",
                        "remove the rate limit of queue Belfry");
        assertThat(parley(VIEWER, "", "schedule", "--format", "csv").succeeded())
                .contains("Matins,ON,", "05:00:00");
        assertThat(parley(VIEWER, "", "subscriptions", "--format", "json").succeeded())
                .contains("\"subscription\":\"Ringer\"", "\"waiting\":1");
        eventually(() ->
                assertThat(console.json("api/trends?period=WEEK").asJsonArray()).isNotEmpty());
        assertThat(parley(VIEWER, "", "trends", "--period", "week", "--format", "csv")
                        .succeeded()
                        .lines())
                .hasSizeGreaterThan(1);
    }

    @Test
    void aRefusalSaysWhatIsLacking() throws Exception {
        assertThat(parley(VIEWER, "PRINT 1", "run", "-"))
                .isEqualTo(new Run(1, "", "parley: The user viewer needs the role parley-admin to change anything.\n"));
        assertThat(parley(new Installation.User("chef", "wrong"), "", "export").err)
                .contains("refused the user or the password");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private ProcessBuilder command(Installation.User user, String... arguments) throws IOException {
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(ServerSetup.QUICK_JVM);
        command.addAll(
                List.of("-jar", Installation.built("cli", "parley-cli.jar").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--server", Installation.uri("").toString(), "--user", user.name()));
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().put("PARLEY_PASSWORD", user.password());
        return builder;
    }

    private Run parley(Installation.User user, String input, String... arguments) throws Exception {
        Process process = command(user, arguments)
                .redirectInput(write("in", input).toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("parley has ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Run(
                process.exitValue(), Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }
}
