package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.HostProcess;
import java.io.IOException;
import java.nio.file.Path;

/** The host conformance suite in an application that has the broker inside: the first of its page, with the trial added. */
abstract class EmbeddedConformance extends HostConformance {
    Project project;
    private HostProcess process;

    /** Builds the page's application as the page says. */
    abstract Project build(Path folder) throws IOException;

    /** The source file of the trial's beans. */
    abstract String trialBeans();

    abstract HostProcess launch() throws IOException;

    @Override
    void start(Path folder) throws Exception {
        project = build(folder);
        restart();
        process.stop();
        assertThat(process.count("Hello, Ada")).isEqualTo(1);

        project.addTrial(trialBeans());
        project.run("mvn package -DskipTests");
        restart();
    }

    @Override
    void restart() throws Exception {
        process = launch();
        process.await("Hello, Ada");
    }

    @Override
    HostProcess running() {
        return process;
    }

    @Override
    void stopBroker() throws IOException {
        process.process().getOutputStream().write('\n');
        process.process().getOutputStream().flush();
    }

    @Override
    void stopHost() {
        if (process != null) {
            process.stop();
        }
    }
}
