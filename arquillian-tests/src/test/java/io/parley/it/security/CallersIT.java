package io.parley.it.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.parley.demo.server.Management;
import io.parley.it.app.InWildFly;
import io.parley.it.harness.Apps;
import io.parley.it.harness.Remote;
import io.parley.it.harness.SharedServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** EXECUTE AS and local permissions, with the server's own principals and roles. */
@InWildFly
@Tag("derby-only")
class CallersIT {
    private final Management server = SharedServer.management();
    private final List<String> deployed = new ArrayList<>();

    @BeforeAll
    static void addUsers() throws Exception {
        Path folder = SharedServer.setup().folder().resolve("configuration");
        for (String user : List.of("ada", "bao", "chidi")) {
            byte[] hash = MessageDigest.getInstance("MD5")
                    .digest((user + ":ApplicationRealm:" + CallerServlet.PASSWORD).getBytes(StandardCharsets.UTF_8));
            Files.writeString(
                    folder.resolve("application-users.properties"),
                    "\n" + user + "=" + HexFormat.of().formatHex(hash) + "\n",
                    StandardOpenOption.APPEND);
        }
        Files.writeString(
                folder.resolve("application-roles.properties"),
                "\nada=clerks\nbao=clerks\n",
                StandardOpenOption.APPEND);
        SharedServer.management().run("/subsystem=elytron/properties-realm=ApplicationRealm", "load");
    }

    @AfterEach
    void undeploy() {
        deployed.forEach(server::undeploy);
        deployed.clear();
    }

    @Test
    void executeAsGivesTheBeanItsCallerPrincipal() {
        deploy(Apps.war(
                        "witness",
                        "CREATE USER worker WITHOUT LOGIN; CREATE USER ada WITHOUT LOGIN;",
                        Apps.service("Witness", "ACTIVATION (EXECUTE AS 'worker')"))
                .addClass(CallerRecorder.class));
        var war = new Remote(SharedServer.setup(), "witness");
        assertThat(caller(war, "as-worker")).isEqualTo("worker");
        war.execute("ALTER QUEUE Witness WITH ACTIVATION (EXECUTE AS 'ada')");
        assertThat(caller(war, "as-ada")).isEqualTo("ada, a clerk");
        war.execute("ALTER QUEUE Witness WITH ACTIVATION (EXECUTE AS OWNER)");
        assertThat(caller(war, "as-owner")).isEqualTo("anonymous");
    }

    @Test
    void aBeanWithoutSecurityAnnotationsGetsItFromTheDefaultDomain() {
        deploy(Apps.jar(
                "unsecured",
                "CREATE USER worker WITHOUT LOGIN;" + Apps.service("Unsecured", "ACTIVATION (EXECUTE AS 'worker')"),
                Unsecured.class));
        deploy(Apps.war("asker", Apps.service("Asker")));
        var war = new Remote(SharedServer.setup(), "asker");
        war.send("Asker", "Unsecured", "x");
        assertThat(war.receive("Asker")).isEqualTo("worker");
    }

    @Test
    void withoutASecurityDomainTheDeploymentFailsAndSaysSo() {
        Archive<?> jar = Apps.jar(
                "unsecured",
                "CREATE USER worker WITHOUT LOGIN;" + Apps.service("Unsecured", "ACTIVATION (EXECUTE AS 'worker')"),
                Unsecured.class);
        server.run("/subsystem=ejb3", "undefine-attribute", Map.of("name", "default-security-domain"));
        try {
            assertThatThrownBy(() -> deploy(jar))
                    .hasMessageContaining("EXECUTE AS 'worker'")
                    .hasMessageContaining("no security domain");
        } finally {
            server.run(
                    "/subsystem=ejb3", "write-attribute", Map.of("name", "default-security-domain", "value", "other"));
        }
    }

    @Test
    void whenAskedForGrantAndDenyBindTheCallersPrincipalAndRoles() throws IOException {
        server.setProperty("parley.checkLocalPermissions", "true");
        try {
            SharedServer.restoreAdapter();
            deploy(Apps.war(
                            "counter",
                            Apps.service("Counter"),
                            "GRANT RECEIVE ON Counter TO clerks; GRANT SEND ON SERVICE::Counter TO clerks;",
                            "DENY SEND ON SERVICE::Counter TO bao;")
                    .addClass(CallerServlet.class));
            assertThat(send("?ada")).isEqualTo("sent");
            assertThat(send("?bao")).startsWith("'bao' lacks SEND");
            assertThat(send("?chidi")).startsWith("'chidi' lacks RECEIVE");
            assertThat(send("")).startsWith("'anonymous' lacks RECEIVE");
        } finally {
            undeploy();
            server.run("/system-property=parley.checkLocalPermissions", "remove");
            SharedServer.restoreAdapter();
        }
    }

    private static String caller(Remote war, String topic) {
        war.send("Witness", "Witness", topic);
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> war.ledger(topic), entries -> !entries.isEmpty())
                .get(0);
    }

    private static String send(String query) throws IOException {
        try (InputStream answer = SharedServer.setup()
                .uri("/counter/counter" + query)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return new String(answer.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private void deploy(Archive<?> archive) {
        SharedServer.deploy(archive);
        deployed.add(archive.getName());
    }
}
