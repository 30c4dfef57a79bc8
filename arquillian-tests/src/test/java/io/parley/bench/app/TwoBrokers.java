package io.parley.bench.app;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.it.app.Ledger;
import io.parley.it.app.ServerTransactions;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Dialogs with full security from the first broker to the second, over mutual TLS on loopback. */
final class TwoBrokers {
    static final ApplicationTable FAR_ROWS = new ApplicationTable("java:/jdbc/far");

    private static final BrokerConnectionFactory NEAR = ServerTransactions.lookUp("java:/eis/parley");
    private static final BrokerConnectionFactory FAR = ServerTransactions.lookUp("java:/eis/far");
    private static final Map<Integer, UUID> DIALOGS = new ConcurrentHashMap<>();
    private static final int PATIENCE_MILLIS = 60_000;
    private static final int PAUSE_MILLIS = 20;

    private TwoBrokers() {}

    static void connect(int nearPort, int farPort) throws SQLException {
        FAR_ROWS.execute("CREATE TABLE bench_row (taken BIGINT, note VARCHAR(40))");
        listen(NEAR, "origin", nearPort);
        listen(FAR, "remote", farPort);
        trust(NEAR, FAR, "remote", farPort);
        trust(FAR, NEAR, "origin", nearPort);
        execute(NEAR, "CREATE REMOTE SERVICE BINDING sealing TO SERVICE 'remote' WITH USER = peer");
        execute(FAR, "GRANT SEND ON SERVICE::[remote] TO peer");
    }

    /** Messages per second from the first send until the last has reached its handler and left the transmission queue. */
    static double send(int threads, int transactions, int batch, int lanes) throws Exception {
        int count = transactions * batch;
        List<Message> messages = Collections.nCopies(batch, Message.of(MessageTypes.DEFAULT, Body.bytes(Subject.BODY)));
        Meter meter = Meter.expect(count);
        long start = System.nanoTime();
        Load.run(threads, transactions, turn -> {
            try (BrokerConnection connection = NEAR.createConnection()) {
                UUID handle = DIALOGS.computeIfAbsent(
                        turn % lanes,
                        any -> connection
                                .newDialog("origin", "remote")
                                .encryption(true)
                                .begin()
                                .handle());
                connection.dialog(handle).sendAll(messages);
            }
        });
        meter.awaitRate();
        awaitAcknowledgements();
        double rate = count * 1e9 / (System.nanoTime() - start);
        FAR_ROWS.checkAndClear(count);
        return rate;
    }

    static void disconnect() {
        try (BrokerConnection connection = NEAR.createConnection()) {
            DIALOGS.values().forEach(handle -> connection.dialog(handle).endWithCleanup());
        }
        DIALOGS.clear();
        Stream.of(NEAR, FAR).forEach(broker -> execute(broker, "DROP ENDPOINT link"));
    }

    private static void listen(BrokerConnectionFactory broker, String service, int port) {
        execute(broker, """
                CREATE USER me WITHOUT LOGIN;
                CREATE CERTIFICATE mine AUTHORIZATION me WITH SUBJECT = '%1$s';
                CREATE QUEUE [%1$s];
                CREATE SERVICE [%1$s] AUTHORIZATION me ON QUEUE [%1$s] ([DEFAULT]);
                CREATE ENDPOINT link STATE = STARTED AS TCP (LISTENER_PORT = %2$d)
                    FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE mine, ENCRYPTION = REQUIRED);""".formatted(service, port));
    }

    private static void trust(BrokerConnectionFactory broker, BrokerConnectionFactory peer, String service, int port) {
        Object certificate;
        try (BrokerConnection connection = peer.createConnection()) {
            certificate = connection
                    .admin()
                    .execute("SELECT CERTENCODED(CERT_ID('mine'))")
                    .get(0)
                    .rows()
                    .get(0)
                    .get(0);
        }
        execute(broker, """
                CREATE USER peer WITHOUT LOGIN;
                CREATE CERTIFICATE peer AUTHORIZATION peer FROM BINARY = 0x%s;
                GRANT CONNECT ON ENDPOINT::link TO peer;
                CREATE ROUTE to_peer WITH SERVICE_NAME = '%s', ADDRESS = 'TCP://127.0.0.1:%d';""".formatted(HexFormat.of().formatHex((byte[]) certificate), service, port));
    }

    private static void execute(BrokerConnectionFactory broker, String script) {
        try (BrokerConnection connection = broker.createConnection()) {
            connection.admin().execute(script);
        }
    }

    private static void awaitAcknowledgements() throws Exception {
        for (int waited = 0;
                ApplicationTable.LOCAL.number("SELECT COUNT(*) FROM " + Ledger.ofBroker("transmission_status")) > 0;
                waited += PAUSE_MILLIS) {
            if (waited > PATIENCE_MILLIS) {
                throw new IllegalStateException("Some messages were not acknowledged");
            }
            Thread.sleep(PAUSE_MILLIS);
        }
    }
}
