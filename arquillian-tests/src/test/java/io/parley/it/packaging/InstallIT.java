package io.parley.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.it.app.InWildFly;
import io.parley.it.harness.Apps;
import io.parley.it.harness.Databases;
import io.parley.it.harness.Remote;
import io.parley.it.harness.SharedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shipped script beyond its defaults, which every other test runs on. */
@InWildFly
class InstallIT {
    private final Distribution distribution = SharedServer.setup().distribution();

    @Test
    @Tag("postgresql-only")
    void aSecondRunMovesItsOwnDatasourceFromThePlainDriverToTheWatchedOne() throws Exception {
        ServerSetup setup = ServerSetup.create(distribution, "plain-driver", Ports.free());
        Path file = setup.folder().resolve("configuration/standalone.xml");
        Map<String, String> settings = Map.of("database", "postgresql", "deploy", "false");
        setup.install(settings);
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("<driver>parley-watched<", "<driver>parley-postgresql<")
                        .replace("io.parley.postgresql.WildFlySorter", "another.Sorter"));
        assertThat(file).content().contains("<driver>parley-postgresql<", "another.Sorter");

        setup.install(settings);

        assertThat(file).content().contains("<driver>parley-watched<", "io.parley.postgresql.WildFlySorter");
    }

    @Test
    void aSecondRunAddsASecondBrokerToTheFullProfile() throws Exception {
        ServerSetup setup = ServerSetup.create(distribution, Databases.name() + "-two-brokers", Ports.free());
        Path configuration = setup.folder().resolve("configuration");
        Files.copy(
                configuration.resolve("standalone-full.xml"),
                configuration.resolve("standalone.xml"),
                StandardCopyOption.REPLACE_EXISTING);
        setup.install(Databases.create());
        Map<String, String> second = Databases.create();
        second.put("broker", "second");
        setup.install(second);

        try (var server = new Server(setup, ServerSetup.QUICK_JVM, line -> {})) {
            server.start();
            String script = Apps.service("Visitor") + Apps.service("Greeter");
            WebArchive war = Apps.war("first", script);
            war.addClass(AdapterBesideBean.class);
            JavaArchive jar = Apps.jar("second", script + Apps.service("OnlyInSecond"), OnSecondBroker.class)
                    .addAsManifestResource(Apps.text("connectionFactory=java:/eis/second"), "parley.properties");
            for (Archive<?> application : List.of(war, jar)) {
                server.management()
                        .deploy(
                                application.getName(),
                                application.as(ZipExporter.class).exportAsInputStream());
            }
            var remote = new Remote(setup, "first");
            remote.send("Visitor", "Greeter", "one");
            remote.on("second").send("Visitor", "Greeter", "two");

            assertThat(remote.receive("Visitor")).isEqualTo("Hello one");
            assertThat(remote.on("second").receive("Visitor")).isEqualTo("Welcome two");
            assertThat(remote.enabledQueues()).doesNotContain("OnlyInSecond");
        }
    }
}
