package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.EeServer;
import io.parley.demo.server.HostProcess;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The host conformance suite in WildFly, and a dialog between it and a Spring application. */
@Tag("long")
@Tag("every-host")
class WildFlyIT extends EeConformance {
    private record WildFly(Server server) implements EeServer {
        @Override
        public void start() throws Exception {
            server.start();
        }

        @Override
        public HostProcess running() {
            return server.running();
        }

        @Override
        public String deploy(Path war) throws IOException {
            undeploy(war);
            server.management().deploy(war);
            return "";
        }

        @Override
        public void undeploy(Path war) {
            server.management().undeploy(war.getFileName().toString());
        }

        @Override
        public void removeAdapter() {
            server.management().undeploy("parley.rar");
        }

        @Override
        public String addOperator(String name) throws IOException {
            return server.setup().addUser(name, "parley-admin");
        }

        @Override
        public URI uri(String path) {
            return server.setup().uri(path);
        }

        @Override
        public void close() throws IOException {
            server.close();
        }
    }

    @Override
    EeServer newServer(Map<String, String> settings) throws Exception {
        ServerSetup setup = ServerSetup.create(Distribution.ofBuild(), "conformance", Ports.free());
        setup.install(settings);
        return new WildFly(new Server(setup, ServerSetup.QUICK_JVM, HostLog.of("wildfly")));
    }

    @Test
    void aSpringApplicationHoldsADialogWithTheServerThroughOneDatabase() throws Exception {
        Project spring = SpringConformance.firstApplication(Files.createDirectories(folder.resolve("spring")));
        Files.delete(spring.folder().resolve("src/main/java/hello/Greeter.java"));
        spring.run("mvn package -Dmaven.test.skip");
        Project ee = new Project(Files.createDirectories(folder.resolve("greeter")))
                .withFilesOf(FirstApplicationIT.PAGE, file -> !file.matches(".*(Visit|Visitor|Test).java"));
        ee.run("mvn package");
        Path greeter = ee.folder().resolve("target/hello.war");
        assertDeployed(greeter);

        HostProcess visitor = SpringConformance.launch(spring, database);
        try {
            visitor.await("Hello, Ada");
            await().atMost(PATIENCE)
                    .until(() -> database.number(
                                    "SELECT COUNT(*) FROM parley.conversation_endpoints WHERE far_service = 'Greeter' AND state <> 'CD'")
                            == 0);
            assertThat(visitor.count("Hello, Ada")).isEqualTo(1);
        } finally {
            visitor.stop();
            server.undeploy(greeter);
        }
    }
}
