package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.EeServer;
import io.parley.demo.server.PayaraServer;
import io.parley.demo.server.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The host conformance suite in Payara, and what is particular to it. */
@Tag("long")
@Tag("every-host")
class PayaraIT extends OtherServerConformance {
    private PayaraServer payara;

    PayaraIT() {
        super("Payara", "payara.md");
    }

    @Override
    EeServer newServer(Map<String, String> settings) throws IOException {
        payara = new PayaraServer(Distribution.ofBuild(), settings, Ports.free(), HostLog.of("payara"));
        return payara;
    }

    @Test
    void whatAHandlerThrowsStaysOutOfTheServersLog() {
        deadLetter("Trial", "fail secret");

        assertThat(running().count("refuses secret")).isZero();
    }

    @Test
    @Order(LAST + 60)
    void eachBadSettingGivesOneMessage() throws Exception {
        payara.asadmin("delete-resource-adapter-config", "parley");
        String pool =
                "create-jdbc-connection-pool --restype javax.sql.DataSource --datasourceclassname org.postgresql.ds.PGSimpleDataSource --steadypoolsize 0 --allownoncomponentcallers true";
        Files.writeString(
                folder.resolve("pools"),
                String.join(
                        "\n",
                        pool + " --nontransactionalconnections true --property url=${ENV\\\\=PARLEY_URL} loose",
                        pool + " --property serverName=127.0.0.1:portNumber=" + Ports.free() + " down",
                        "create-jdbc-resource --connectionpoolid loose jdbc/loose",
                        "create-jdbc-resource --connectionpoolid down jdbc/down",
                        ""));
        assertThat(payara.asadmin("multimode", "--file", folder.resolve("pools")))
                .doesNotContain("failed");

        assertStartSays("dataSource=jdbc/loose", "does not join transactions", "non-transactional-connections=false");
        assertStartSays("dataSource=jdbc/down", "PRLY0903", "jdbc/down", "refused");
        assertStartSays(
                "dataSource=jdbc/nowhere:startTimeout=0.1",
                "jdbc/nowhere does not exist",
                "create-resource-adapter-config");
        assertStartSays("schema=other", "has no datasource", "create-resource-adapter-config");
    }

    private void assertStartSays(String properties, String sign, String... more) throws Exception {
        payara.asadmin("create-resource-adapter-config", "--property", properties, "parley");
        payara.asadmin("deploy", "--properties", "implicitCdiEnabled=false", "parley.rar");
        assertSaysOnce(sign, more);
        server.removeAdapter();
        payara.asadmin("delete-resource-adapter-config", "parley");
    }
}
