package io.parley.adoption;

import static io.parley.adoption.Manual.block;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.adoption.Manual.Block;
import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.demo.server.ProcessWait;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Follows the manual's first page word for word, in a folder outside the project, with only the distribution. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The manual's commands are for a Unix shell")
@Timeout(600)
class FirstApplicationIT {
    static final String PAGE = "getting-started.md";

    private final Distribution stock = Distribution.ofBuild();
    private final Map<String, String> environment =
            Map.of("JBOSS_HOME", stock.wildfly().toString());

    @Test
    void runsOnAStockServerThatTheScriptHasSetUp(@TempDir Path application) throws Exception {
        var installing = CompletableFuture.runAsync(this::install);
        try {
            build(application);
        } finally {
            installing.join();
        }

        var setup =
                new ServerSetup(stock, stock.wildfly().resolve("standalone"), Ports.free(), Ports.free(), Ports.free());
        Files.copy(Archive.file("parley-console.war"), setup.folder().resolve("deployments/parley-console.war"));
        String password = setup.addUser("operator", "parley-admin");
        var operator = new CommandRunner(
                application,
                Map.of(
                        "PARLEY_SERVER",
                        setup.uri("/parley-console").toString(),
                        "PARLEY_USER",
                        "operator",
                        "PARLEY_PASSWORD",
                        password));
        List<String> log = new CopyOnWriteArrayList<>();
        try (var server = new Server(setup, ServerSetup.QUICK_JVM, log::add)) {
            server.start();
            ProcessWait.await(
                    "the greeting", () -> log.stream().anyMatch(line -> line.matches(".*(Hello, Ada| ERROR ).*")));
            assertThat(log).noneMatch(line -> line.contains(" ERROR "));

            String query = "echo \"SELECT CONCAT(COUNT(*), ' open') FROM sys.conversation_endpoints\" | parley run -";
            ProcessWait.await(
                    "the dialog's end",
                    () -> operator.run(Archive.parley() + query).contains("0 open"));
        }
        assertThat(log).filteredOn(line -> line.contains("Hello, Ada")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "parley-api, io/parley/Dialog",
        "parley-embedded, io/parley/standalone/StandaloneBroker",
        "parley-testing, io/parley/testing/TestBroker",
        "parley-spring-boot-test, io/parley/testing/ParleyTest"
    })
    void aLibraryComesWithItsSourcesAndJavadoc(String library, String type) throws IOException {
        String jar = "repository/io/parley/%1$s/%2$s/%1$s-%2$s".formatted(library, Archive.VERSION);

        assertThat(entries(Archive.file(jar + "-sources.jar"))).contains(type + ".java");
        assertThat(entries(Archive.file(jar + "-javadoc.jar"))).contains(type + ".html");
    }

    @ParameterizedTest
    @CsvSource({
        "parley-connector, Apache.*io.netty:netty-handler",
        "parley-console, BSD.*htmx.org",
        "parley-console, MIT.*dagre-d3-es",
        "parley-cli, LGPL.*mariadb-java-client"
    })
    void theLicencesOfBundledLibrariesAreListed(String bundle, String line) {
        assertThat(Manual.read(Archive.file("licenses/" + bundle + ".txt")))
                .containsPattern(line)
                .doesNotContain("junit", "io.parley");
    }

    /** The command's jar holds only a part of Bouncy Castle. */
    @Test
    void theCommandCanIssueACertificate(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("issue.sql"),
                "CREATE CERTIFICATE c WITH SUBJECT = '#1, Shop'; BACKUP CERTIFICATE c TO FILE = 'c.cer';");

        new CommandRunner(folder, Map.of("PARLEY_KEY_STORE_PASSWORD", "not a secret"))
                .run(Archive.parley()
                        + "parley run issue.sql --url 'jdbc:derby:memory:shop;create=true' --key-store keys.p12");

        try (var file = Files.newInputStream(folder.resolve("c.cer"))) {
            var certificate =
                    (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(file);
            certificate.verify(certificate.getPublicKey());
            assertThat(certificate.getSubjectX500Principal().getName()).isEqualTo("CN=\\#1\\, Shop");
        }
    }

    @Test
    void theManualInTheArchiveHasAllThatItLinksTo() throws IOException {
        assertThat(Manual.brokenLinks(Archive.file(""))).isEmpty();
    }

    private void install() {
        String onDerby = Manual.blocks(PAGE).stream()
                .map(Block::text)
                .filter(text -> text.endsWith("--file=install.cli\n"))
                .findFirst()
                .orElseThrow();
        assertThat(new CommandRunner(Archive.file("wildfly"), environment).run(onDerby))
                .contains("Parley is installed");
    }

    private void build(Path folder) throws IOException {
        new Project(folder).withFilesOf(PAGE);
        assertThat(new CommandRunner(folder, environment)
                        .run(Repository.maven() + block("getting-started.md", "mvn package")))
                .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
        assertThat(entries(folder.resolve("target/hello.war"))).noneMatch(name -> name.endsWith(".jar"));
    }

    private static List<String> entries(Path archive) throws IOException {
        try (var zip = new ZipFile(archive.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
