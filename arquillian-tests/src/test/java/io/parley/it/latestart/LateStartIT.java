package io.parley.it.latestart;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.demo.server.Management;
import io.parley.demo.server.ServerSetup;
import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.harness.Apps;
import io.parley.it.harness.Footprint;
import io.parley.it.harness.Remote;
import io.parley.it.harness.ServerLog;
import io.parley.it.harness.SharedServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What cannot start when the server asks starts by itself later, and the server is not ready until then. */
@InWildFly
@Tag("derby-only")
class LateStartIT {
    private static final String HEALTH = "/subsystem=microprofile-health-smallrye";
    private static final String HEALTH_EXTENSION = "/extension=org.wildfly.extension.microprofile.health-smallrye";
    private static final String ACCESS = "derby.database.defaultConnectionMode";
    private static final String PERSISTENCE_UNIT = """
            <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
              <persistence-unit name="late">
                <jta-data-source>java:/jdbc/parley</jta-data-source>
                <properties><property name="hibernate.dialect" value="org.hibernate.dialect.DerbyDialect"/></properties>
              </persistence-unit>
            </persistence>""";

    private final Management server = SharedServer.management();
    private final List<String> deployed = new ArrayList<>();

    @BeforeAll
    static void addHealth() throws Exception {
        Management server = SharedServer.management();
        server.run(HEALTH_EXTENSION, "add");
        server.run(HEALTH, "add", Map.of("security-enabled", false));
        server.setProperty("parley.startTimeout", "2");
        SharedServer.reload();
    }

    @AfterAll
    static void removeHealth() throws Exception {
        Management server = SharedServer.management();
        server.run("/system-property=parley.startTimeout", "remove");
        server.run(HEALTH, "remove");
        SharedServer.reload();
        server.run(HEALTH_EXTENSION, "remove");
        // Removing an extension damages the management model of deployments, until the next reload.
        SharedServer.reload();
    }

    @AfterEach
    void cleanUp() {
        letTheDatabaseBack();
        deployed.forEach(server::undeploy);
        eventually(() -> assertThat(health().statusCode()).isEqualTo(200));
        eventually(() -> assertThat(Footprint.now().threads()).doesNotContain("parley-late-start"));
    }

    @Test
    void applicationsDeployedDuringAnOutageStartWhenItEnds() {
        cutTheDatabaseOff();

        deploy(Apps.jar("responder", Apps.service("Responder"), Responder.class));
        Remote plain = deployWar(war("plain", Apps.service("LatePlain")));
        Remote cdi = deployWar(war("cdi", Apps.service("LateCdi"))
                .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml")
                .addAsResource(Apps.text(PERSISTENCE_UNIT), "META-INF/persistence.xml"));

        assertDown("plain.war", "cdi.war", Responder.class.getName(), "database is down");
        assertThatThrownBy(() -> plain.send("LatePlain", "Responder", "early"))
                .hasMessageContainingAll("TransientBrokerException", "plain.war have not been applied");

        letTheDatabaseBack();

        eventually(() -> assertThat(health().statusCode()).isEqualTo(200));
        assertAnswered(plain, "LatePlain");
        assertAnswered(cdi, "LateCdi");
    }

    @Test
    void aServerThatBootsDuringAnOutageStartsWhenItEnds() throws Exception {
        Remote caller = deployWar(war("booting", Apps.service("Responder"), Apps.service("LateBoot"))
                .addClass(Responder.class)
                .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml"));
        server.setProperty(ACCESS, "noAccess");

        SharedServer.reload();

        assertDown("The broker on java:/jdbc/parley", "booting.war", Responder.class.getName());
        letTheDatabaseBack();
        eventually(() -> assertThat(health().statusCode()).isEqualTo(200));
        assertAnswered(caller, "LateBoot");
    }

    @Test
    void aBeanThatCannotBeActivatedAtBootTurnsHealthDownWithTheCause() throws Exception {
        Remote operator = deployWar(war("operator", Apps.service("Responder"), Apps.service("LateOperator"))
                .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml"));
        deploy(Apps.jar("responder", "CREATE QUEUE Unrelated;", Responder.class));
        operator.execute("DROP SERVICE Responder; DROP QUEUE Responder;");

        SharedServer.reload();

        assertDown(Responder.class.getName(), "There is no queue 'Responder'");
        eventually(() -> assertThat(health().body()).contains("NOT_STARTED"));
        operator.execute(Apps.service("Responder"));
        eventually(() -> assertThat(health().statusCode()).isEqualTo(200));
        assertAnswered(operator, "LateOperator");
    }

    @Test
    void aScriptThatIsRefusedAfterTheOutageStopsOnlyItsOwnApplication() {
        Remote sound = deployWar(war("sound", Apps.service("LateSound")));
        cutTheDatabaseOff();
        Remote faulty = deployWar(war("faulty", "CREATE SERVICE Homeless ON QUEUE Nowhere;"));
        ServerLog log = ServerLog.fromNow(SharedServer.setup());

        letTheDatabaseBack();

        eventually(() -> assertDown("faulty.war", "scripts are refused"));
        assertThat(log.errors()).anyMatch(line -> line.contains("PRLY0903") && line.contains("Nowhere"));
        assertThatThrownBy(faulty::enabledQueues).hasMessageContainingAll("have not been applied", "Nowhere");
        assertThat(sound.enabledQueues()).contains("LateSound");
    }

    @Test
    void theScriptsOfAnApplicationThatHasGoneAreNotApplied() {
        Remote witness = deployWar(war("witness", Apps.service("LateWitness")));
        cutTheDatabaseOff();
        SharedServer.deploy(
                war("gone", Apps.service("LateGone")).addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml"));
        server.undeploy("gone.war");

        letTheDatabaseBack();

        eventually(() -> assertThat(health().statusCode()).isEqualTo(200));
        assertThat(witness.enabledQueues()).doesNotContain("LateGone");
    }

    /** A WAR whose own start needs no database. */
    private static WebArchive war(String name, String... script) {
        return Apps.war(name, script).deleteClass(Ledger.Creation.class);
    }

    private void deploy(Archive<?> archive) {
        deployed.add(archive.getName());
        SharedServer.deploy(archive);
    }

    private Remote deployWar(WebArchive war) {
        deploy(war);
        return new Remote(SharedServer.setup(), war.getName().replace(".war", ""));
    }

    private void cutTheDatabaseOff() {
        server.setProperty(ACCESS, "noAccess");
        server.run("/subsystem=datasources/data-source=parley-derby", "flush-gracefully-connection-in-pool");
    }

    private void letTheDatabaseBack() {
        if (server.has("system-property", ACCESS)) {
            server.run("/system-property=" + ACCESS, "remove");
        }
    }

    private static void assertAnswered(Remote caller, String service) {
        caller.send(service, "Responder", service);
        assertThat(caller.receive(service)).isEqualTo("re: " + service);
    }

    private static void assertDown(String... words) {
        HttpResponse<String> answer = health();
        assertThat(answer.body().replace("\\/", "/"))
                .contains("\"name\":\"parley-start\",\"status\":\"DOWN\"")
                .containsOnlyOnce("parley-start")
                .contains(words);
        assertThat(answer.statusCode()).isEqualTo(503);
    }

    private static HttpResponse<String> health() {
        URI ready = URI.create(
                "http://" + ServerSetup.HOST + ":" + SharedServer.setup().managementPort() + "/health/ready");
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .sendAsync(HttpRequest.newBuilder(ready).build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
