package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.admin.ScriptedBroker;
import io.parley.engine.script.source.ScriptSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement that changes what the following ones mean is obeyed or refused, by run and by apply. */
class SteeringTest extends ScriptedBroker {
    private static final String QUEUES = "SELECT name FROM sys.service_queues WHERE name IN ('A', 'B', 'C') ORDER BY 1";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE QUEUE A SET NOEXEC ON CREATE QUEUE B / GO / CREATE QUEUE C                     | A
            CREATE QUEUE A IF 1 = 1 SET NOCOUNT, NOEXEC ON CREATE QUEUE B / GO / BEGIN SET NOEXEC OFF END CREATE QUEUE C | AC
            IF @@ERROR <> 0 SET NOEXEC ON CREATE QUEUE A                                          | A
            CREATE QUEUE A / GO / :exit / CREATE QUEUE B                                          | A
            CREATE QUEUE A / GO / :QUIT -- done / CREATE QUEUE B 'unclosed                        | A
            CREATE QUEUE A / GO / exit / CREATE QUEUE B                                           | A
            CREATE QUEUE A / :exit() / CREATE QUEUE B                                             | A
            CREATE QUEUE A / GO / :reset / :on error exit / CREATE QUEUE B                        | AB
            CREATE QUEUE A / GO 0 / CREATE QUEUE B                                                | B
            CREATE QUEUE A RETURN CREATE QUEUE B / GO / CREATE QUEUE C                            | AC
            BEGIN TRAN CREATE QUEUE A IF @@TRANCOUNT = 1 COMMIT RAISERROR('so far', 0, 1) CREATE QUEUE B | AB
            DECLARE @level INT = 10 RAISERROR('so far', @level, 1) WITH NOWAIT CREATE QUEUE A      | A
            RAISERROR('so far', -1, -1) CREATE QUEUE A                                            | A
            SET ANSI_NULLS, ANSI_PADDING, QUOTED_IDENTIFIER ON SET ROWCOUNT 0 SET LOCK_TIMEOUT -1 SET XACT_ABORT ON CREATE QUEUE A | A
            """)
    void bothObey(String lines, String created) {
        String script = lines.replace(" / ", "\n");

        run(script);
        assertThat(String.join("", run(QUEUES))).isEqualTo(created);

        run("DROP QUEUE IF EXISTS A DROP QUEUE IF EXISTS B DROP QUEUE IF EXISTS C");
        admin().apply(script);
        assertThat(String.join("", run(QUEUES))).isEqualTo(created);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SET IMPLICIT_TRANSACTIONS ON                       | BEGIN TRANSACTION
            SET NOCOUNT, ANSI_DEFAULTS ON                      | ANSI_DEFAULTS
            SET PARSEONLY ON                                   | PARSEONLY
            SET FMTONLY ON                                     | FMTONLY
            SET SHOWPLAN_XML ON / GO                           | SHOWPLAN_XML
            SET DATEFORMAT dmy                                 | DATEFORMAT
            SET LANGUAGE N'Deutsch'                            | LANGUAGE
            SET NOEXC ON                                       | did you mean NOEXEC
            SET NOEXEC $(Unset)                                | ON or OFF
            SET NOEXEC ON IF 1 = 1 SET NOEXEC OFF              | move this statement
            SET ANSI_NULLS OFF IF NULL = NULL                  | ANSI_NULLS
            IF @@SERVERNAME <> 'test' SET NOEXEC ON / GO       | script:1:
            IF @@SERVERNAME <> 'test' RETURN                   | script:1:
            UPDATE T SET n = 1 IF @@ROWCOUNT = 0               | script:1:
            GOTO Finish                                        | GOTO
            EXECUTE AS USER = 'clerk'                          | another user
            THROW 50000, 'stop', 1; / GO                       | script:1:1
            IF 1 = 1 RAISERROR('stop', 20, 1) WITH LOG / GO    | script:1:10
            DECLARE @n INT = 11 / RAISERROR('stop', @n, 1)     | script:2:1
            DECLARE @n INT = 0 / IF @@VERSION = '' BEGIN SET @n = 16 RAISERROR('stop', @n, 1) END | script:2:
            BEGIN TRAN                                         | COMMIT
            :connect other                                     | another server
            :on error ignore                                   | first failure
            :out rows.txt                                      | redirect
            !!make queues                                      | not run
            :exit(SELECT 1)                                    | exit code
            CREATE QUEUE A / :exit                             | since the last GO
            CREATE QUEUE A / :reset                            | since the last GO
            ALTER DATABASE Other SET DISABLE_BROKER            | is for 'other'
            ALTER DATABASE Other SET HONOR_BROKER_PRIORITY ON  | is for 'other'
            USE Other ALTER DATABASE CURRENT SET DISABLE_BROKER | is for 'other'
            """)
    void bothRefuse(String lines, String cause) {
        String script = lines.replace(" / ", "\n") + "\nCREATE QUEUE B";

        assertThat(failure(script)).hasMessageContaining(cause);
        assertThatThrownBy(() -> admin().apply(script)).hasMessageContaining(cause);

        assertThat(engine.scripts().export()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET IMPLICIT_TRANSACTIONS ON",
                "SET ROWCOUNT 1",
                "SET TEXTSIZE 10",
                "SET QUOTED_IDENTIFIER OFF",
                "SET CONCAT_NULL_YIELDS_NULL OFF",
                "SET LOCK_TIMEOUT 0",
                "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE",
                "SET SOMETHING_ELSE ON",
                "ALTER DATABASE Other SET NEW_BROKER",
                "USE Other ALTER DATABASE Other SET ERROR_BROKER_CONVERSATIONS",
                "USE Other ALTER DATABASE CURRENT SET NEW_BROKER"
            })
    void runRefusesBeforeAMessageIsTouched(String statement) {
        run(SHOP + ASK);

        failure("BEGIN TRY " + statement + " END TRY BEGIN CATCH END CATCH RECEIVE * FROM ShopQueue");

        assertThat(run("SELECT message_type_name FROM ShopQueue")).containsExactly("Request");
    }

    @Test
    void applyPassesOverWhatNoDefinitionDependsOn() {
        assertThat(admin().apply("""
                SET TRANSACTION ISOLATION LEVEL SERIALIZABLE SET ANSI_NULLS OFF SET QUOTED_IDENTIFIER OFF
                CREATE TABLE T (id INT) ALTER TABLE T ADD FOREIGN KEY (id) REFERENCES U ON DELETE SET NULL
                BEGIN TRAN RECEIVE * FROM A ROLLBACK
                IF @@ROWCOUNT = 0 RETURN
                GO
                CREATE QUEUE A
                IF @@SERVERNAME = 'x' THROW 50000, 'late', 1""")).containsExactly("CREATE QUEUE A");
    }

    @Test
    void applyDoesNotKeepWhatAScriptRollsBack() {
        assertThatThrownBy(() -> admin().apply("BEGIN TRAN CREATE QUEUE A ROLLBACK"))
                .hasMessageContainingAll("ROLLBACK would undo", "--dry-run");
    }

    @Test
    void anExitEndsTheFilesAfterItToo() {
        engine.deploy(
                "exit.war",
                List.of(
                        ScriptSource.of("a.sql", "CREATE QUEUE A\nGO\n:exit"),
                        ScriptSource.of("b.sql", "CREATE QUEUE B")));

        assertThat(run(QUEUES)).containsExactly("A");
    }

    @Test
    void underXactAbortACaughtErrorKeepsTheTransactionFromCommitting() {
        run(SHOP + ASK);
        String script = "SET XACT_ABORT ON BEGIN TRAN RECEIVE message_type_name FROM ShopQueue"
                + " BEGIN TRY CREATE QUEUE ShopQueue END TRY BEGIN CATCH SELECT XACT_STATE() END CATCH ";

        assertThat(failure(script + "COMMIT").errorNumber()).isEqualTo(3930);

        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("1");
        assertThat(run(script + "ROLLBACK")).endsWith("-1");
    }

    @Test
    void alterDatabaseActsOnlyUnderANameOfThisDatabase() {
        String name = engine.store()
                .inTransaction(transaction -> transaction.storage().databaseName());
        String state = " SELECT is_broker_enabled FROM sys.databases";
        assertThat(platform.database().url()).containsPattern("[:/]" + name + "\\b");

        assertThat(run("ALTER DATABASE [" + name + "] SET DISABLE_BROKER" + state))
                .containsExactly("0");
        assertThat(run("ALTER DATABASE Other SET ENABLE_BROKER" + state)).containsExactly("0");
        assertThat(run("USE master ALTER DATABASE Lessons SET ENABLE_BROKER USE Lessons" + state))
                .containsExactly("1");
    }
}
