package io.parley.engine.script;

import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import java.util.UUID;

/** Scripts that several tests start from. */
public final class Samples {
    /** Each kind of object, with most options set. */
    public static final String EVERYTHING = """
            CREATE USER [Partner] WITHOUT LOGIN;
            CREATE CERTIFICATE [Ours] AUTHORIZATION [Partner] WITH SUBJECT = 'ours', EXPIRY_DATE = '12/31/2060';
            CREATE LOGIN [Peer] FROM CERTIFICATE [Ours];
            CREATE XML SCHEMA COLLECTION sales.Orders AS
                N'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="order"/></xs:schema>';
            CREATE MESSAGE TYPE [//shop/Order] AUTHORIZATION dbo VALIDATION = VALID_XML WITH SCHEMA COLLECTION sales.Orders;
            CREATE MESSAGE TYPE [//shop/Done] VALIDATION = EMPTY;
            CREATE CONTRACT [//shop/Ordering] ([//shop/Order] SENT BY INITIATOR, [//shop/Done] SENT BY ANY);
            GO
            CREATE QUEUE sales.[Order Queue] WITH STATUS = ON, RETENTION = ON,
                ACTIVATION (STATUS = ON, PROCEDURE_NAME = Shop.dbo.TakeOrders, MAX_QUEUE_READERS = 4, EXECUTE AS N'dbo'),
                POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 3, RETRY_DELAY = 0.25, ACTION = PARK) ON [PRIMARY];
            CREATE SERVICE [//shop/Orders] ON QUEUE sales.[Order Queue] ([//shop/Ordering], [DEFAULT]);
            CREATE BROKER PRIORITY Urgent FOR CONVERSATION SET (CONTRACT_NAME = [//shop/Ordering], PRIORITY_LEVEL = 9);
            CREATE EVENT NOTIFICATION Stopped ON QUEUE sales.[Order Queue] WITH FAN_IN
                FOR BROKER_QUEUE_DISABLED, BROKER_MESSAGE_FAILED TO SERVICE '//shop/Orders', 'current database';
            CREATE ROUTE Far WITH SERVICE_NAME = '//far/Stock', LIFETIME = 600, ADDRESS = 'TCP://localhost:4022';
            CREATE REMOTE SERVICE BINDING Stock TO SERVICE '//far/Stock' WITH USER = [Partner], ANONYMOUS = ON;
            CREATE ENDPOINT Door STATE = STOPPED AS TCP (LISTENER_PORT = 4023, LISTENER_IP = (127.0.0.1))
                FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE [Ours], ENCRYPTION = REQUIRED ALGORITHM AES);
            GRANT SEND ON SERVICE::[//shop/Orders] TO [Partner];
            DENY RECEIVE ON sales.[Order Queue] TO public;
            GRANT CONNECT ON ENDPOINT::Door TO [Peer];
            """;

    private Samples() {}

    public static Script read(String text) {
        return ScriptReader.read(ScriptSource.of("test.sql", text), SqlcmdVariables.none());
    }

    /** A new broker's definitions. */
    public static Catalog fresh() {
        return BuiltIns.addTo(Catalog.empty(new BrokerIdentity(new UUID(1, 1), true, false)))
                .storedAs(1);
    }
}
