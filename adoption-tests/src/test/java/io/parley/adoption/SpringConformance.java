package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.adoption.trial.Trial;
import io.parley.demo.server.HostProcess;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** The host conformance suite in Spring Boot. */
@Tag("long")
abstract class SpringConformance extends EmbeddedConformance {
    static final String PAGE = "spring-boot.md";

    /** The page's {@code pom.xml}, for the version to test. */
    abstract String onVersion(String pom);

    static Project firstApplication(Path folder) throws IOException {
        return new Project(folder)
                .withFilesOf(FirstApplicationIT.PAGE, file -> file.endsWith("broker.sql"))
                .withFilesOf(PAGE);
    }

    static HostProcess launch(Project project, TestDatabase database) throws IOException {
        return HostProcess.launch(
                HostProcess.java(
                        "-jar",
                        project.folder().resolve("target/hello-1.jar"),
                        "--spring.datasource.url=" + database.url(),
                        "--spring.datasource.hikari.maximum-pool-size=" + Trial.POOL_SIZE),
                HostLog.of("spring"));
    }

    @Override
    Project build(Path folder) throws IOException {
        Project first = firstApplication(folder);
        first.write("pom.xml", onVersion(Manual.read(folder.resolve("pom.xml"))));
        assertThat(first.run("mvn package")).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
        return first;
    }

    @Override
    String trialBeans() {
        return "spring/SpringTrial.java";
    }

    @Override
    HostProcess launch() throws IOException {
        return launch(project, database);
    }
}
