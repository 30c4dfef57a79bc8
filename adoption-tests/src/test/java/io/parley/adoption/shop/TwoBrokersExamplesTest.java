package io.parley.adoption.shop;

import static io.parley.adoption.Manual.block;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.ReceivedMessage;
import io.parley.ResultTable;
import io.parley.demo.server.Ports;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.standalone.StandaloneBroker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sets up two brokers by the manual's scripts, which show the warehouse's half of the link. */
@Tag("long")
@Timeout(300)
class TwoBrokersExamplesTest {
    private static final String CONTRACT = """
            CREATE MESSAGE TYPE Note;
            CREATE CONTRACT Talk (Note SENT BY ANY);
            CREATE QUEUE Inbox;
            """;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    @Test
    void aSealedDialogOverMutualTls() {
        int shopPort = Ports.free();
        int warehousePort = Ports.free();
        try (TestDatabase one = DatabaseKind.POSTGRESQL.newDatabase();
                TestDatabase other = DatabaseKind.POSTGRESQL.newDatabase();
                StandaloneBroker shop = start(one, shopPort);
                StandaloneBroker warehouse = start(other, warehousePort)) {
            run(shop, CONTRACT + """
                    CREATE USER Shop WITHOUT LOGIN;
                    CREATE SERVICE [//shop/Orders] AUTHORIZATION Shop ON QUEUE Inbox;""");
            run(warehouse, CONTRACT + """
                    CREATE USER Warehouse WITHOUT LOGIN;
                    CREATE SERVICE [//shop/Stock] AUTHORIZATION Warehouse ON QUEUE Inbox (Talk);""");

            String endpoint = block("between-servers.md", "CREATE CERTIFICATE Link");
            String shopLink = literal(run(shop, endpoint.replace("Warehouse", "Shop")));
            String warehouseLink = literal(run(warehouse, endpoint));
            String toShop = block("between-servers.md", "CREATE USER ShopLink");
            String toWarehouse = toShop.replace("Shop", "Warehouse").replace("Orders", "Stock");
            run(warehouse, link(toShop, shopLink, shopPort));
            run(shop, link(toWarehouse, warehouseLink, warehousePort));

            // Each half makes its own certificate first, and then imports the other's.
            String[] halves = block("security.md", "-- At the initiator").split("\n\n");
            String[] atShop = halves[0].split(";", 2);
            String[] atWarehouse = halves[1].split(";", 2);
            String shopKey = literal(run(shop, atShop[0] + "; SELECT CERTENCODED(CERT_ID('Shop'))"));
            String warehouseKey =
                    literal(run(warehouse, atWarehouse[0] + "; SELECT CERTENCODED(CERT_ID('Warehouse'))"));
            run(shop, atShop[1].replace("FILE = 'warehouse.cer'", "BINARY = " + warehouseKey));
            run(warehouse, atWarehouse[1].replace("FILE = 'shop.cer'", "BINARY = " + shopKey));

            shop.createConnection()
                    .newDialog("//shop/Orders", "//shop/Stock")
                    .contract("Talk")
                    .begin()
                    .send("Note", Body.text("teapot"));
            ReceivedMessage request = receive(warehouse);
            request.dialog().send("Note", Body.text(request.body().asText() + " held"));
            assertThat(receive(shop).body().asText()).isEqualTo("teapot held");
        }
    }

    private StandaloneBroker start(TestDatabase database, int port) {
        return StandaloneBroker.builder(database.url())
                .keyStore(folder.resolve(port + ".p12"), UUID.randomUUID().toString())
                .listen("127.0.0.1", port)
                .start();
    }

    private static String link(String script, String certificate, int port) {
        assertThat(script).containsOnlyOnce("TCP://").contains("TCP://shop.example:4022");
        return script.replace("0x3082...", certificate).replace("shop.example:4022", "127.0.0.1:" + port);
    }

    private static List<ResultTable> run(StandaloneBroker broker, String script) {
        return broker.createConnection().admin().execute(script);
    }

    private static String literal(List<ResultTable> results) {
        return "0x"
                + HexFormat.of().formatHex((byte[]) results.get(0).rows().get(0).get(0));
    }

    private static ReceivedMessage receive(StandaloneBroker broker) {
        BrokerConnection connection = broker.createConnection();
        List<ReceivedMessage> messages =
                broker.callInTransaction(() -> connection.queue("Inbox").receive(1, PATIENCE));
        assertThat(messages).as(() -> connection.admin().diagnose().toString()).hasSize(1);
        return messages.get(0);
    }
}
