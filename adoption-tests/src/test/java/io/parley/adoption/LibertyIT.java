package io.parley.adoption;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.EeServer;
import io.parley.demo.server.LibertyServer;
import io.parley.demo.server.Ports;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The host conformance suite in Open Liberty, and what is particular to it. */
@Tag("long")
@Tag("every-host")
class LibertyIT extends OtherServerConformance {
    private LibertyServer liberty;

    LibertyIT() {
        super("Open Liberty", "liberty.md");
    }

    @Override
    EeServer newServer(Map<String, String> settings) throws IOException {
        liberty = new LibertyServer(Distribution.ofBuild(), settings, Ports.free(), HostLog.of("liberty"));
        return liberty;
    }

    /** Liberty takes no driver from a WAR. */
    @Override
    War withSecondDatasource(War war) throws Exception {
        liberty.configure(
                "other",
                "<dataSource jndiName='jdbc/other' type='javax.sql.XADataSource'><jdbcDriver libraryRef='parley-driver'/>"
                        + "<properties url='${PARLEY_URL}'/></dataSource>");
        return war.withWebXml("<resource-ref><res-ref-name>java:app/jdbc/other</res-ref-name>"
                + "<res-type>javax.sql.DataSource</res-type><lookup-name>jdbc/other</lookup-name></resource-ref>");
    }

    @Test
    @Order(LAST + 60)
    void eachBadSettingGivesOneMessage() throws Exception {
        String pool =
                "<dataSource jndiName='jdbc/%s' type='javax.sql.DataSource' %s><jdbcDriver libraryRef='parley-driver'/><properties url='%s'/></dataSource>";
        liberty.configure(
                "pools",
                pool.formatted("loose", "transactional='false'", "${PARLEY_URL}")
                        + pool.formatted("down", "", "jdbc:postgresql://127.0.0.1:" + Ports.free() + "/shop"));

        assertStartSays("dataSource='jdbc/loose'", "does not join transactions", "transactional=");
        assertStartSays("dataSource='jdbc/down'", "PRLY0903", "jdbc/down", "refused");
        assertStartSays(
                "dataSource='jdbc/nowhere' startTimeout='0.1'", "jdbc/nowhere does not exist", "properties.parley");
        assertStartSays("schema='other'", "has no datasource", "properties.parley");
    }

    private void assertStartSays(String properties, String sign, String... more) throws Exception {
        liberty.configure(
                "adapter",
                "<resourceAdapter id='parley' autoStart='true' location='${server.config.dir}/parley/parley.rar'><properties.parley "
                        + properties + "/></resourceAdapter>");
        assertSaysOnce(sign, more);
    }
}
