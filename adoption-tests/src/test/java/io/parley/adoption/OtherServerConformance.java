package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.adoption.trial.impersonating.ImpersonatingBean;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What the Jakarta EE servers other than WildFly must do. Each has a page of its own, and cannot call a bean as a user. */
abstract class OtherServerConformance extends EeConformance {
    private final String title;
    private final String page;

    OtherServerConformance(String title, String page) {
        this.title = title;
        this.page = page;
    }

    @Test
    void theFirstApplicationRuns() throws Exception {
        Project project = new Project(Files.createDirectories(folder.resolve("hello")))
                .withFilesOf(FirstApplicationIT.PAGE)
                .withFilesOf(page);
        project.run("mvn package -DskipTests");
        Path war = project.folder().resolve("target/hello.war");

        assertDeployed(war);
        running().await("Hello, Ada");
        server.undeploy(war);

        assertThat(running().count("Hello, Ada")).isEqualTo(1);
    }

    @Test
    void executeAsIsRefusedByName() throws Exception {
        Path war = new War()
                .with(ImpersonatingBean.class)
                .with(
                        "WEB-INF/classes/META-INF/broker.sql",
                        "CREATE USER Clerk WITHOUT LOGIN; CREATE QUEUE Impersonated WITH ACTIVATION (STATUS = ON, EXECUTE AS 'Clerk');")
                .write(folder.resolve("impersonating.war"));

        server.deploy(war);
        running().await("EXECUTE AS 'Clerk'");
        server.undeploy(war);

        assertThat(running().printed())
                .anySatisfy(line -> assertThat(line).contains("ImpersonatingBean", "EXECUTE AS 'Clerk'", title));
    }

    /** Waits for a line of the log, which must be the only one with this sign. */
    void assertSaysOnce(String sign, String... more) throws Exception {
        running().await(sign);
        assertThat(running().printed())
                .filteredOn(line -> line.contains(sign))
                .singleElement()
                .asString()
                .contains(more);
    }
}
