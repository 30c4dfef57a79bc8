package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.BrokerException;
import io.parley.engine.catalog.Export;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.script.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DdlRulesTest {
    private static final Catalog EVERYTHING = OfflineCatalog.applied(Samples.EVERYTHING);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2714  | CREATE QUEUE SALES.[order queue]
            2714  | CREATE MESSAGE TYPE [//shop/Done]
            2714  | CREATE ROUTE far WITH ADDRESS = 'LOCAL'
            15023 | CREATE USER partner
            15151 | DROP SERVICE [//shop/orders]
            15151 | ALTER QUEUE Absent WITH STATUS = ON
            15151 | CREATE SERVICE S ON QUEUE Absent
            15151 | GRANT SEND ON SERVICE::Absent TO public
            3716  | DROP MESSAGE TYPE [//shop/Done]
            3716  | DROP CONTRACT [//shop/Ordering]
            3716  | DROP QUEUE sales.[Order Queue]
            6328  | DROP XML SCHEMA COLLECTION sales.Orders
            15559 | DROP CERTIFICATE Ours
            15284 | DROP USER Partner
            8403  | CREATE CONTRACT C (T SENT BY INITIATOR, T SENT BY TARGET)
            8404  | ALTER SERVICE [//shop/Orders] (ADD CONTRACT [DEFAULT])
            8492  | CREATE CONTRACT C ([DEFAULT] SENT BY TARGET)
            8493  | ALTER SERVICE [//shop/Orders]
            9611  | CREATE REMOTE SERVICE BINDING B TO SERVICE 'x' WITH USER = Nobody
            9619  | CREATE REMOTE SERVICE BINDING B TO SERVICE '//far/Stock' WITH USER = Partner
            9659  | CREATE ROUTE R WITH ADDRESS = ''
            9661  | ALTER ROUTE Far WITH MIRROR_ADDRESS = 'TCP://localhost:1'
            9662  | CREATE ROUTE R WITH BROKER_INSTANCE = 'x', ADDRESS = 'LOCAL'
            9663  | DROP CONTRACT [DEFAULT]
            9663  | ALTER MESSAGE TYPE [DEFAULT] VALIDATION = EMPTY
            9693  | CREATE ENDPOINT Second AS TCP (LISTENER_PORT = 4024) FOR SERVICE_BROKER
            9718  | CREATE EVENT NOTIFICATION N ON QUEUE sales.[Order Queue] FOR QUEUE_ACTIVATION TO SERVICE 'x', 'current database'
            9743  | ALTER ROUTE Far WITH BROKER_INSTANCE = 'x', MIRROR_ADDRESS = 'tcp://localhost:4022'
            9744  | CREATE ROUTE R WITH ADDRESS = 'localhost:4022'
            9745  | ALTER ROUTE Far WITH ADDRESS = 'TRANSPORT'
            9746  | ALTER ROUTE Far WITH LIFETIME = 0
            9747  | ALTER ROUTE Far WITH BROKER_INSTANCE = 'x', MIRROR_ADDRESS = 'LOCAL'
            """)
    void aWrongStatementHasServiceBrokersNumber(int number, String statement) {
        assertThat(catchThrowable(() -> OfflineCatalog.executed(EVERYTHING, statement)))
                .isInstanceOfSatisfying(
                        BrokerException.class,
                        failure -> assertThat(failure.errorNumber()).isEqualTo(number));
    }

    @Test
    void alterKeepsWhatItLeavesOut() {
        assertThat(Export.script(OfflineCatalog.executed(EVERYTHING, """
                ALTER QUEUE sales.[Order Queue] WITH ACTIVATION (MAX_QUEUE_READERS = 9), POISON_MESSAGE_HANDLING (ACTION = DEAD_LETTER)
                ALTER QUEUE sales.[Order Queue] REBUILD WITH (MAXDOP = 2)
                ALTER BROKER PRIORITY Urgent FOR CONVERSATION SET (REMOTE_SERVICE_NAME = 'x')
                ALTER ENDPOINT Door STATE = STARTED
                ALTER AUTHORIZATION ON SERVICE::[//shop/Orders] TO Partner
                REVOKE SEND ON SERVICE::[//shop/Orders] FROM partner""")))
                .contains(
                        "[dbo].[TakeOrders], MAX_QUEUE_READERS = 9, EXECUTE AS N'dbo'",
                        "MAX_ATTEMPTS = 3, RETRY_DELAY = 0.25, MAX_RETRY_DELAY = 300, ACTION = DEAD_LETTER",
                        "REMOTE_SERVICE_NAME = N'x', PRIORITY_LEVEL = 9",
                        "STARTED AS TCP (LISTENER_PORT = 4023",
                        "[//shop/Orders] AUTHORIZATION [Partner]")
                .doesNotContain("GRANT SEND");
    }

    @Test
    void theStatementOfOneObjectMakesThatObjectThoughItsNameLooksLikeAVariable() {
        Catalog original = OfflineCatalog.applied(":setvar dollar \"$\"\nCREATE QUEUE [cost $(dollar)(dollar)]");
        Definition queue = OfflineCatalog.definitions(original).stream()
                .filter(definition -> definition.key().toString().contains("cost $(dollar)"))
                .findFirst()
                .orElseThrow();

        assertThat(OfflineCatalog.definitions(OfflineCatalog.applied(Export.script(queue))))
                .contains(queue);
    }

    @Test
    void everythingCanBeDroppedAndTakesItsPermissionsAlong() {
        assertThat(Export.script(OfflineCatalog.executed(EVERYTHING, """
                DROP ENDPOINT Door DROP REMOTE SERVICE BINDING Stock DROP ROUTE Far DROP BROKER PRIORITY Urgent
                DROP EVENT NOTIFICATION Stopped ON QUEUE sales.[Order Queue] DROP SERVICE [//shop/Orders] DROP QUEUE sales.[Order Queue]
                DROP CONTRACT [//shop/Ordering] DROP MESSAGE TYPE [//shop/Order] DROP MESSAGE TYPE [//shop/Done]
                DROP XML SCHEMA COLLECTION sales.Orders DROP LOGIN Peer DROP CERTIFICATE Ours DROP USER Partner DROP USER IF EXISTS Partner"""))).isEmpty();
    }
}
