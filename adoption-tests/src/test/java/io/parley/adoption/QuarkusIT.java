package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.adoption.trial.Trial;
import io.parley.demo.server.HostProcess;
import io.parley.demo.server.Ports;
import io.parley.engine.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The host conformance suite on the pool and the transaction manager of Quarkus. */
@Tag("long")
@Tag("every-host")
class QuarkusIT extends EmbeddedConformance {
    static final String PAGE = "quarkus.md";

    @Override
    Project build(Path folder) throws IOException {
        Project first = new Project(folder)
                .withFilesOf(FirstApplicationIT.PAGE, file -> file.endsWith("broker.sql"))
                .withFilesOf(PAGE);
        first.run("mvn package");
        return first;
    }

    @Override
    String trialBeans() {
        return "quarkus/QuarkusTrial.java";
    }

    @Override
    HostProcess launch() throws IOException {
        return launch(Map.of());
    }

    /** Here a delivery has the transaction manager's own limit, which is a minute. */
    @Test
    @Order(LAST + 60)
    @Override
    void aHandlerThatOutlastsItsTimeIsUndone() {
        HostProcess hurried =
                Unchecked.call(() -> launch(Map.of("QUARKUS_TRANSACTION_MANAGER_DEFAULT_TRANSACTION_TIMEOUT", "3")));
        try {
            assertThat(deadLetter("Trial", "dawdle late").reason()).contains("timed out");
        } finally {
            hurried.stop();
        }
    }

    @Test
    void eachBadSettingStopsTheStartWithItsCause() throws Exception {
        assertStartSays(
                "QUARKUS_DATASOURCE_JDBC_URL",
                "jdbc:postgresql://127.0.0.1:" + Ports.free() + "/shop",
                "Schema parley could not be set up",
                "refused");
        assertStartSays("QUARKUS_DATASOURCE_JDBC_URL", "", "quarkus.datasource.jdbc.url");
    }

    @Test
    void embeddingBringsNeitherNarayanaNorAgroal(@TempDir Path folder) throws IOException {
        var alone = new Project(folder);
        alone.write(
                "pom.xml",
                Manual.read(project.folder().resolve("pom.xml"))
                        .replaceAll("(?s)<dependency>\\s*<groupId>io.quarkus.*?</dependency>|<build>.*</build>", ""));

        assertThat(alone.run("mvn org.apache.maven.plugins:maven-dependency-plugin:3.11.0:list"))
                .contains("parley-engine")
                .doesNotContain("narayana", "agroal");
    }

    private void assertStartSays(String variable, String value, String... words) throws Exception {
        HostProcess failing = launch(Map.of(variable, value));
        try {
            failing.await(words[0]);
            assertThat(failing.process().waitFor()).isNotZero();
            assertThat(String.join("\n", failing.printed())).contains(words);
        } finally {
            failing.kill();
        }
    }

    private HostProcess launch(Map<String, String> variables) throws IOException {
        ProcessBuilder command =
                HostProcess.java("-jar", project.folder().resolve("target/quarkus-app/quarkus-run.jar"));
        command.environment().put("QUARKUS_DATASOURCE_JDBC_URL", database.url());
        command.environment().put("QUARKUS_DATASOURCE_JDBC_MAX_SIZE", String.valueOf(Trial.POOL_SIZE));
        command.environment().putAll(variables);
        return HostProcess.launch(command, HostLog.of(variables.isEmpty() ? "quarkus" : "quarkus-set-otherwise"));
    }
}
