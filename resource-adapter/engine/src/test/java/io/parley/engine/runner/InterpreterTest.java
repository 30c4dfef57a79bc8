package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerException;
import io.parley.MessageTypes;
import io.parley.engine.admin.ScriptedBroker;
import io.parley.engine.runner.query.SystemViews;
import io.parley.engine.runner.session.LiveViews;
import io.parley.engine.script.Samples;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InterpreterTest extends ScriptedBroker {
    @BeforeEach
    void define() {
        admin().execute(SHOP);
    }

    @Test
    void aRequestAndItsReplyGoRound() {
        assertThat(run("USE master CREATE DATABASE Lessons\nGO\nUSE Lessons\nBEGIN TRANSACTION\n" + ASK + """
                COMMIT TRANSACTION
                GO
                DECLARE @h UNIQUEIDENTIFIER, @text NVARCHAR(100), @type sysname;
                BEGIN TRAN;
                WAITFOR (RECEIVE TOP(1) @h = conversation_handle, @text = message_body, @type = message_type_name FROM ShopQueue), TIMEOUT 5000;
                SELECT @text, @@ROWCOUNT, @@TRANCOUNT;
                IF @type = N'Request'
                BEGIN
                    SEND ON CONVERSATION @h MESSAGE TYPE Reply (N'your ' + @text);
                    END CONVERSATION @h;
                END
                ELSE PRINT 'unexpected'
                COMMIT
                GO
                RECEIVE message_type_name, CONVERT(NVARCHAR(MAX), message_body) AS body FROM dbo.ClientQueue
                SELECT state FROM sys.conversation_endpoints WHERE is_initiator = 1
                """))
                .containsExactly("tea|1|1", "Reply|your tea", MessageTypes.END_DIALOG + "|null", "DI");
    }

    @Test
    void textIsSentInTheEncodingOfItsTypeAndJavaReadsIt() {
        run(BEGIN + """
                DECLARE @x XML = '<?xml version="1.0" encoding="utf-8"?><é/>'
                SEND ON CONVERSATION @h MESSAGE TYPE Request (N'é')
                SEND ON CONVERSATION @h MESSAGE TYPE Request ('é')
                SEND ON CONVERSATION @h MESSAGE TYPE Request (@x)""");
        assertThat(run("SELECT message_body FROM ShopQueue")).containsExactly("e900", "c3a9", "fffe3c00e9002f003e00");
        assertThat(engine.createConnection().queue("ShopQueue").peek(9))
                .extracting(message -> message.body().asText())
                .containsExactly("é", "é", "<é/>");
    }

    @Test
    void theFirstFailureStopsAndRollsBack() {
        BrokerException failure = failure(
                "BEGIN TRAN\n" + ASK + "SEND ON CONVERSATION @h MESSAGE TYPE Reply\nCOMMIT\nCREATE QUEUE Later");
        assertThat(failure.errorNumber()).isEqualTo(8432);
        assertThat(failure).hasMessageStartingWith("script:5:1: ");
        assertThat(run("SELECT COUNT(*), OBJECT_ID('Later') FROM ShopQueue")).containsExactly("0|null");
    }

    @Test
    void aTransactionLeftOpenIsRolledBackAndReported() {
        assertThat(failure("BEGIN TRAN\n" + ASK).errorNumber()).isEqualTo(266);
        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("0");
    }

    @Test
    void aScriptJoinsItsCallersTransaction() {
        assertThat(platform.rolledBack(
                        () -> run("BEGIN TRAN CREATE QUEUE Brief\n" + ASK + "COMMIT SELECT COUNT(*) FROM ShopQueue")))
                .containsExactly("1");
        assertThat(run("SELECT COUNT(*), OBJECT_ID('Brief') FROM ShopQueue")).containsExactly("0|null");
    }

    @Test
    void aMessageThatCouldNotBeShownIsNotConsumed() {
        run(ASK);
        assertThat(failure("RECEIVE mesage_body FROM ShopQueue")).hasMessageContaining("Did you mean 'message_body'");
        failure(
                "BEGIN TRAN BEGIN TRY RECEIVE CAST(CAST(message_body AS NVARCHAR(9)) AS INT) FROM ShopQueue END TRY BEGIN CATCH END CATCH COMMIT");
        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("1");
    }

    @Test
    void groupsAreLockedMovedAndReceivedFrom() {
        assertThat(run(ASK + """
                DECLARE @other UNIQUEIDENTIFIER, @g UNIQUEIDENTIFIER = NEWID(), @got UNIQUEIDENTIFIER
                BEGIN DIALOG CONVERSATION @other FROM SERVICE Client TO SERVICE 'Shop', 'CURRENT DATABASE' ON CONTRACT Asking
                    WITH RELATED_CONVERSATION_GROUP = @g, LIFETIME = 600
                MOVE CONVERSATION @h TO @g
                SELECT COUNT(*) FROM sys.conversation_endpoints e JOIN sys.services s ON s.service_id = e.service_id
                    WHERE conversation_group_id = @g AND s.name = 'Client'
                SEND ON CONVERSATION (@h, @other) MESSAGE TYPE Request (0x01)
                DECLARE @taken TABLE (number BIGINT, body VARBINARY(MAX))
                BEGIN TRAN
                WAITFOR (GET CONVERSATION GROUP @got FROM ShopQueue), TIMEOUT 1000
                RECEIVE message_sequence_number, message_body FROM ShopQueue INTO @taken WHERE conversation_group_id = @got
                COMMIT
                SELECT * FROM @taken ORDER BY number DESC""")).containsExactly("2", "1|01", "0|740065006100");
    }

    @Test
    void aTableForAllColumnsMayLeaveOutThoseAfterTheBody() {
        String upToValidation = """
                DECLARE @taken TABLE (status INT, priority INT, queuing BIGINT, g UNIQUEIDENTIFIER, h UNIQUEIDENTIFIER,
                    number BIGINT, service SYSNAME, service_id INT, contract SYSNAME, contract_id INT, type SYSNAME,
                    type_id INT, validation NCHAR(2)""";
        run(ASK);
        assertThatThrownBy(() -> run(upToValidation + ") RECEIVE * FROM ShopQueue INTO @taken"))
                .hasMessageContaining("has 13 columns");
        assertThat(run(upToValidation
                        + ", body VARBINARY(MAX)) RECEIVE * FROM ShopQueue INTO @taken SELECT type, body FROM @taken"))
                .containsExactly("Request|740065006100");
    }

    @Test
    void timersFireAndErrorsArrive() {
        run(ASK + "BEGIN CONVERSATION TIMER (@h) TIMEOUT = 60 WAITFOR DELAY '00:00:00.001'");
        assertThat(
                        run(
                                "SELECT COUNT(*) FROM sys.conversation_endpoints WHERE dialog_timer > GETUTCDATE() RECEIVE * FROM ClientQueue"))
                .containsExactly("1");
        engine.clock().advance(Duration.ofSeconds(61));
        engine.runHousekeeping();
        assertThat(run("WAITFOR (RECEIVE message_type_name FROM ClientQueue), TIMEOUT 5000"))
                .containsExactly(MessageTypes.DIALOG_TIMER);
        assertThat(run("""
                DECLARE @h UNIQUEIDENTIFIER;
                RECEIVE @h = conversation_handle FROM ShopQueue
                END CONVERSATION @h WITH ERROR = 7 DESCRIPTION = 'No tea'
                RECEIVE CAST(message_body AS XML) FROM ClientQueue""")).singleElement().asString().contains("<Code>7</Code>", "No tea");
    }

    @Test
    void theTransmissionQueueShowsWhatWaitsAndWhy() {
        assertThat(run("ALTER QUEUE ShopQueue WITH STATUS = OFF\n" + ASK + """
                SELECT to_service_name, from_service_name, CAST(message_body AS NVARCHAR(9)) FROM sys.transmission_queue
                WHERE transmission_status = GET_TRANSMISSION_STATUS(@h) AND transmission_status <> ''""")).containsExactly("Shop|Client|tea");
    }

    @Test
    void whatDdlHasReleasedIsThereForTheNextStatement() {
        assertThat(run("ALTER QUEUE ShopQueue WITH STATUS = OFF\n" + ASK
                        + "ALTER QUEUE ShopQueue WITH STATUS = ON RECEIVE message_type_name FROM ShopQueue"))
                .containsExactly("Request");
    }

    @Test
    void catchSeesBrokerErrorsButNotRefusals() {
        assertThat(run("BEGIN TRY CREATE QUEUE ShopQueue END TRY BEGIN CATCH SELECT ERROR_NUMBER() END CATCH"))
                .containsExactly("2714");
        assertThat(failure("BEGIN TRY EXEC dbo.Work END TRY BEGIN CATCH END CATCH"))
                .hasMessageContaining("no procedures");
        assertThat(failure("WHILE 1 = 1 BEGIN PRINT 'x' END")).hasMessageContaining("Loops are not run");
        assertThat(failure("CREATE PROC P AS SELECT 1")).hasMessageContaining("CREATE PROCEDURE is not run");
        assertThat(failure("RAISERROR('%d %s left', 16, 1, 2, 'cups')"))
                .hasMessageContaining("2 cups left (error 50000)");
    }

    @Test
    void variablesEndWithTheirBatch() {
        assertThat(failure("DECLARE @n INT = 1\nGO\nPRINT @n").errorNumber()).isEqualTo(137);
        assertThat(failure("DECLARE @h UNIQUEIDENTIFIER END CONVERSATION @h").errorNumber())
                .isEqualTo(8418);
    }

    @Test
    void twoDatabasesShareWhatBothDefineAlike() {
        assertThat(
                        run(
                                "USE A CREATE MESSAGE TYPE T USE B CREATE MESSAGE TYPE T SELECT COUNT(*) FROM sys.service_message_types WHERE name = 'T'"))
                .containsExactly("1");
        assertThat(failure("USE A CREATE MESSAGE TYPE U USE [a] CREATE MESSAGE TYPE U")
                        .errorNumber())
                .isEqualTo(2714);
    }

    @Test
    void brokerOptionsTakeEffect() {
        String view = " SELECT is_broker_enabled, is_broker_priority_honored FROM sys.databases WHERE name = 'Any'";
        assertThat(run(ASK + "ALTER DATABASE CURRENT SET DISABLE_BROKER, HONOR_BROKER_PRIORITY ON" + view))
                .containsExactly("0|1");
        UUID before = engine.definitions().current().broker().id();
        assertThat(run("ALTER DATABASE CURRENT SET NEW_BROKER, HONOR_BROKER_PRIORITY OFF" + view
                        + " SELECT COUNT(*) FROM ShopQueue"))
                .containsExactly("1|0", "0");
        assertThat(engine.definitions().current().broker().id()).isNotEqualTo(before);
    }

    @Test
    void everyColumnOfEveryViewCanBeRead() {
        admin().apply(Samples.EVERYTHING);
        run(ASK + "ALTER QUEUE ShopQueue WITH STATUS = OFF SEND ON CONVERSATION @h MESSAGE TYPE Request");
        Stream.concat(SystemViews.names().stream(), LiveViews.names().stream())
                .forEach(view -> assertThat(admin().execute("SELECT * FROM sys." + view)
                                .get(0)
                                .columns())
                        .as(view)
                        .isNotEmpty());
        assertThat(run("""
                SELECT t.name, u.is_sent_by_target FROM sys.service_contracts c
                JOIN sys.service_contract_message_usages u ON u.service_contract_id = c.service_contract_id
                JOIN sys.service_message_types t ON t.message_type_id = u.message_type_id
                WHERE c.name = 'Asking' ORDER BY 1""")).containsExactly("Reply|1", "Request|0");
    }
}
