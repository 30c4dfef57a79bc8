package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.runner.apply.ScriptCheck;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The habits of scripts as people save them. */
class SavedScriptsTest {
    private static List<String> created(ScriptCheck check) {
        assertThat(check.findings()).noneMatch(Finding::isError);
        return check.created().stream()
                .map(each -> each.name().name() + "@" + each.at().line())
                .toList();
    }

    private static ScriptCheck check(String... texts) {
        return ScriptCheck.of(OfflineCatalog.read(texts));
    }

    private static List<String> said(ScriptCheck check, Finding.Kind kind) {
        return check.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .map(Finding::toString)
                .toList();
    }

    @Test
    void statementsEndWhereTheNextBegins() {
        assertThat(created(check("""
                ;;create message type A create message type "B ""b" validation=empty
                CREATE CONTRACT [C]]c] AUTHORIZATION dbo (A SENT BY ANY) PRINT 'x' CREATE QUEUE Shop.dbo.Q ON [PRIMARY]
                   go -- next
                CREATE TABLE T (id INT, [CREATE QUEUE No] INT) INSERT T SELECT 1, 2 UPDATE T SET id = CASE WHEN id = 1 THEN 2 ELSE 3 END
                CREATE QUEUE Receive WITH STATUS = ON RETENTION = OFF GRANT CREATE QUEUE, CREATE TABLE TO u CREATE QUEUE s.Last"""))).containsExactly("A@1", "B \"b@1", "C]c@2", "Q@2", "Receive@5", "s.Last@5");
    }

    @Test
    void tsqlBeyondTheGrammarIsSkippedAndHidesNoDefinition() {
        assertThat(created(check("""
                DECLARE c CURSOR FOR SELECT conversation_handle FROM sys.conversation_endpoints OPEN c
                WHILE @@FETCH_STATUS = 0 BEGIN END CONVERSATION @h WITH CLEANUP FETCH NEXT FROM c INTO @h END CREATE QUEUE A
                BEGIN DIALOG @h FROM SERVICE 'A' TO SERVICE @b SEND ON CONVERSATION @h ((SELECT 1 FOR XML PATH)) CREATE QUEUE B
                MERGE T USING U ON 1 = 1 WHEN MATCHED THEN UPDATE SET a = 1; DROP TABLE IF EXISTS #t CREATE QUEUE C
                GRANT RECEIVE ON QueryNotificationErrorsQueue TO u
                CREATE EVENT NOTIFICATION N ON SERVER FOR DEADLOCK_GRAPH TO SERVICE 's', 'current database' CREATE QUEUE D"""))).containsExactly("A@2", "B@3", "C@4", "D@6");
    }

    @Test
    void commentsStringsAndOtherEndpointsFoolNobody() {
        ScriptCheck check = check("""
                -- don't CREATE QUEUE A
                /* it's /* CREATE QUEUE B */
                GO
                CREATE QUEUE C */ PRINT 'first
                GO
                CREATE QUEUE D'
                CREATE ENDPOINT M STATE = STARTED AS TCP (LISTENER_PORT = 5022) FOR DATABASE_MIRRORING (ROLE = ALL)
                CREATE ENDPOINT W AS HTTP (PATH = '/sql') FOR SOAP (WSDL = DEFAULT)
                CREATE QUEUE E""");
        assertThat(created(check)).containsExactly("E@9");
        assertThat(said(check, Finding.Kind.SKIPPED)).hasSize(3);
    }

    @Test
    void ddlInAProcedureOrAStringIsReportedWithItsLine() {
        ScriptCheck check = check("""
                CREATE OR ALTER PROCEDURE P AS BEGIN
                    BEGIN DIALOG @h FROM SERVICE A TO SERVICE 'B' END CONVERSATION @h
                    CREATE QUEUE Inner1
                END
                GO
                EXEC ('
                CREATE ROUTE R WITH ADDRESS = ''LOCAL''')
                CREATE QUEUE Outer1""");
        assertThat(created(check)).containsExactly("Outer1@8");
        assertThat(said(check, Finding.Kind.LEFT_OUT))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("a.sql:3:").contains("CREATE QUEUE"),
                        second -> assertThat(second).startsWith("a.sql:7:").contains("CREATE ROUTE"));
    }

    @Test
    void noDefinitionVanishesInABracketThatWasNotMeant() {
        assertThat(said(check("USE [Shop\nCREATE QUEUE [Q]"), Finding.Kind.LEFT_OUT))
                .singleElement()
                .asString()
                .startsWith("a.sql:2:1: ");
        assertThat(said(check("\u001B[0mCREATE QUEUE [Q]"), Finding.Kind.ERROR))
                .singleElement()
                .asString()
                .contains("U+001B");
    }

    @Test
    void noSkippedTextIsRepeated() {
        assertThat(check("""
                CREATE MASTER KEY ENCRYPTION BY PASSWORD = 'hush1' CREATE LOGIN L WITH PASSWORD = hush2
                EXEC sp_addlogin hush3; hush4 stray; SELECT 1 FROM x hush5 hush6
                :connect host -U sa -P hush7
                CREATE CERTIFICATE C ENCRYPTION BY PASSWORD = hush8 WITH SUBJECT = 'x'""").findings().toString()).contains("a.sql:4:").doesNotContain("hush");
    }

    @Test
    void whatAWebPageHasChangedIsReadOrNamed() {
        ScriptCheck pasted =
                check("\u2013 the route\nCREATE\u00A0ROUTE R WITH ADDRESS = \u2018LOCAL\u2019 \u2014 here");
        assertThat(created(pasted)).containsExactly("R@2");
        assertThat(said(pasted, Finding.Kind.WARNING)).hasSize(2);
        assertThat(said(check("CREATE QUEUE A\u2013B"), Finding.Kind.ERROR))
                .singleElement()
                .asString()
                .startsWith("a.sql:1:15: ")
                .contains("U+2013");
    }

    @Test
    void sqlcmdVariablesAndIncludesAreFollowed(@TempDir Path folder) throws IOException {
        Files.createDirectory(folder.resolve("Parts"));
        Path part = Files.writeString(
                folder.resolve("Parts/Queue.sql"),
                "CREATE QUEUE $(App)Queue CREATE ROUTE [$(app)] WITH ADDRESS = 'TCP://localhost:$(Port)'");
        Path main = Files.writeString(
                folder.resolve("main.sql"), ":setvar App \"Shop\"\n:on error exit\n:r .\\parts\\queue.sql\n");
        List<ScriptSource> sources = List.of(ScriptSource.read(part), ScriptSource.read(main));
        assertThat(created(
                        ScriptCheck.of(ScriptReader.read(sources, new SqlcmdVariables(Map.of("Port", "4022")::get)))))
                .containsExactly("ShopQueue@1", "Shop@1");
        assertThat(said(ScriptCheck.of(ScriptReader.read(sources, SqlcmdVariables.none())), Finding.Kind.ERROR))
                .singleElement()
                .asString()
                .contains("Queue.sql:1:", "$(Port) has no value");
        assertThat(said(check(":r b.sql", ":r a.sql"), Finding.Kind.ERROR))
                .isNotEmpty()
                .allMatch(error -> error.contains("includes itself"));
    }

    @Test
    void builtInNamesAreThereAndOthersAreWarnings() {
        ScriptCheck check = check("""
                DROP ROUTE AutoCreatedLocal CREATE QUEUE q
                CREATE SERVICE S ON QUEUE dbo.Q ([DEFAULT], [http://schemas.microsoft.com/SQL/Notifications/PostEventNotification], Far)
                ALTER QUEUE Other WITH ACTIVATION (PROCEDURE_NAME = Db.work.Go)""");
        assertThat(created(check)).hasSize(2);
        assertThat(said(check, Finding.Kind.WARNING)).hasSize(2).anyMatch(warning -> warning.contains("'Far'"));
        assertThat(said(check, Finding.Kind.ADVICE)).singleElement().asString().contains("[work].[Go] needs an MDB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE MESSAGE TYPE T VALIDATION = WELLFORMED_XML   | 1:36 | did you mean WELL_FORMED_XML?
            CREATE MESSAGE TYPE //shop/T                        | 1:21 | in brackets
            CREATE SERVICE 'S' ON QUEUE Q                       | 1:16 | not in single quotes
            CREATE SERVICE S ON Q                               | 1:21 | expected QUEUE
            CREATE CONTRACT C (T SENT BY ANY,)                  | 1:34 | take out the last comma
            CREATE CONTRACT C (T SENT BY ANY                     | 1:30 | ')'
            CREATE QEUE Q                                       | 1:8  | did you mean CREATE QUEUE?
            CRAETE QUEUE Q                                      | 1:1  | did you mean CREATE QUEUE?
            ALTER CONTRACT C (T SENT BY ANY)                    | 1:7  | There is no ALTER CONTRACT
            CREATE ROUTE R WITH ADDRESS = LOCAL                 | 1:31 | single quotes
            CREATE QUEUE [Q                                     | 1:14 | never closed
            ALTER DATABASE D SET ENABLE_BROCKER                 | 1:22 | did you mean ENABLE_BROKER?
            SEND ON CONVERSATON @h                              | 1:9  | did you mean CONVERSATION?
            """)
    void aBrokenStatementIsPointedAtWithItsFix(String script, String place, String fix) {
        assertThat(said(check(script), Finding.Kind.ERROR))
                .singleElement()
                .asString()
                .startsWith("a.sql:" + place + ": ")
                .contains(fix);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"BEGIN | CREATE QUEUE Q | END", "IF 1 = 1 | CREATE QUEUE Q | ;", "/* | x | */", "( | 1 | )"})
    void nestingIsAllowedTo200AndRefusedBeyond(String opening, String core, String closing) {
        IntFunction<String> nested = depth -> (opening.equals("(") ? "IF 1 = " : "") + (opening + " ").repeat(depth)
                + core + (" " + closing).repeat(depth) + " CREATE QUEUE R";
        assertThat(OfflineCatalog.applied(nested.apply(200)).queue("R")).isPresent();
        assertThat(said(check(nested.apply(201)), Finding.Kind.ERROR))
                .singleElement()
                .asString()
                .contains("nested deeper than 200");
    }
}
