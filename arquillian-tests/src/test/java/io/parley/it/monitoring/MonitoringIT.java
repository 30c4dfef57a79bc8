package io.parley.it.monitoring;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.Management;
import io.parley.demo.server.ServerSetup;
import io.parley.it.app.InWildFly;
import io.parley.it.harness.Apps;
import io.parley.it.harness.ServerLog;
import io.parley.it.harness.SharedServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** With the monitoring subsystems added. All other tests run on a server that has none of them. */
@InWildFly
@Tag("derby-only")
class MonitoringIT {
    private static final String APP = "monitored";
    private static final Map<String, String> SUBSYSTEMS = Map.of(
            "micrometer",
            "org.wildfly.extension.micrometer",
            "microprofile-health-smallrye",
            "org.wildfly.extension.microprofile.health-smallrye");

    private final Management server = SharedServer.management();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @BeforeEach
    void addSubsystems() throws Exception {
        SUBSYSTEMS.forEach((name, extension) -> {
            server.run("/extension=" + extension, "add");
            server.run(
                    "/subsystem=" + name,
                    "add",
                    name.contains("health") ? Map.of("security-enabled", false) : Map.of());
        });
        // Without somewhere to export to, every meter reads 0.
        server.run("/subsystem=micrometer/registry=prometheus", "add", Map.of("context", "/prometheus"));
        SharedServer.reload();
        SharedServer.deploy(Apps.war(
                        APP,
                        Apps.service("Tracer"),
                        Apps.service("Traced"),
                        Apps.service("Unread"),
                        Apps.service("Hanging"))
                .addClasses(MonitoringProbe.class, Traced.class, Hanging.class)
                .setManifest(Apps.text(
                        "Manifest-Version: 1.0",
                        "Dependencies: deployment.parley.rar services, io.opentelemetry.api,",
                        "  io.opentelemetry.context, jdk.jfr")));
    }

    @AfterEach
    void removeThem() throws Exception {
        server.undeploy(APP + ".war");
        SUBSYSTEMS.keySet().forEach(name -> server.run("/subsystem=" + name, "remove"));
        SharedServer.reload();
        SUBSYSTEMS.values().forEach(extension -> server.run("/extension=" + extension, "remove"));
        // Removing an extension damages the management model of deployments, until the next reload.
        SharedServer.reload();
    }

    @Test
    void eachMeansOfMonitoringShowsTheBroker() throws Exception {
        assertThat(sight("trace")).startsWith(MonitoringProbe.TRACE + " 00-" + MonitoringProbe.TRACE + "-");

        assertThat(sight("jfr")).isEqualTo("true");

        sight("send");
        eventually(() -> assertThat(sight("jmx")).isEqualTo("1"));
        eventually(() -> assertThat(sight("micrometer")).isEqualTo("1.0"));
        URI health = URI.create(
                "http://" + ServerSetup.HOST + ":" + SharedServer.setup().managementPort() + "/health/ready");
        eventually(() -> assertThat(get(health))
                .contains("\"name\":\"parley\",\"status\":\"UP\"", "NO_READER")
                .doesNotContain("Unread"));
        eventually(() -> assertThat(sight("diagnose")).contains("POOL_TOO_SMALL", "40 connections"));

        assertThat(ServerLog.all(SharedServer.setup()).lines())
                .noneMatch(line -> line.contains("WFLYSRV0018") && line.contains("parley.rar"))
                .anyMatch(line -> line.contains("WFLYSRV0018") && line.contains(APP));

        countsAHungHandlerAsStuck(health);
        isDownWhileTheDatabaseRefusesConnections(health);
        eventually(() -> assertThat(get(health)).contains("\"name\":\"parley\",\"status\":\"UP\""));
    }

    private void countsAHungHandlerAsStuck(URI health) throws Exception {
        sight("hang");
        try {
            eventually(() -> assertThat(get(health)).contains("HANDLER_HUNG"));
            assertThat(sight("diagnose")).contains("STUCK HANDLER_HUNG", "parley-reader Hanging");
        } finally {
            sight("release");
        }
        eventually(() -> assertThat(get(health)).doesNotContain("HANDLER_HUNG"));
    }

    private void isDownWhileTheDatabaseRefusesConnections(URI health) {
        String access = "derby.database.defaultConnectionMode";
        server.setProperty(access, "noAccess");
        try {
            eventually(() -> {
                server.run("/subsystem=datasources/data-source=parley-derby", "flush-idle-connection-in-pool");
                HttpResponse<String> answer = ask(health);
                assertThat(answer.statusCode()).isEqualTo(503);
                assertThat(answer.body())
                        .contains("\"name\":\"parley\",\"status\":\"DOWN\"", "cannot use its database");
            });
        } finally {
            server.run("/system-property=" + access, "remove");
        }
    }

    private String sight(String what) throws Exception {
        return get(SharedServer.setup().uri("/" + APP + "/sights/" + what));
    }

    private String get(URI address) throws Exception {
        return ask(address).body();
    }

    private HttpResponse<String> ask(URI address) throws Exception {
        return http.send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
    }
}
