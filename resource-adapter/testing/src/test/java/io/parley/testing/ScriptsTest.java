package io.parley.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.QueueStatus;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptsTest {
    private static List<String> queuesOf(TestBroker broker) {
        broker.beforeEach(null);
        try {
            return broker.createConnection().admin().queues().stream()
                    .map(QueueStatus::name)
                    .toList();
        } finally {
            broker.afterEach(null);
        }
    }

    private static List<String> scriptsOn(URL... entries) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        try (var loader = new URLClassLoader(entries, null)) {
            thread.setContextClassLoader(loader);
            return TestScripts.standard().stream()
                    .map(script -> new String(script.content(), StandardCharsets.UTF_8))
                    .toList();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    @Test
    void definitionsComeFromAResourceOrAText() {
        assertThat(queuesOf(TestBroker.fromResources("/META-INF/broker.sql"))).containsExactly("OrderQueue");
        assertThat(queuesOf(TestBroker.fromScript("CREATE QUEUE Only"))).containsExactly("Only");
    }

    @Test
    void scriptsAreFoundInJars(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("my library.jar");
        try (FileSystem files = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Files.createDirectories(files.getPath("META-INF/broker"));
            for (String name : List.of("broker/b.sql", "broker/a.sql", "broker/notes.txt", "broker.sql")) {
                Files.writeString(files.getPath("META-INF", name), name);
            }
        }

        assertThat(scriptsOn(jar.toUri().toURL())).containsExactly("broker.sql", "broker/a.sql", "broker/b.sql");
    }

    @Test
    void aMissingOrWrongScriptIsNamed() {
        assertThatThrownBy(ScriptsTest::scriptsOn).hasMessageContaining("no META-INF/broker.sql");
        assertThatThrownBy(() -> queuesOf(TestBroker.fromResources("missing.sql")))
                .hasMessageContaining("missing.sql");
        assertThatThrownBy(() -> queuesOf(TestBroker.fromScript("CREATE QUEUE Q;\nCREATE SERVICE S ON QUEUE Nowhere")))
                .hasMessageContaining("script:2")
                .hasMessageContaining("Nowhere");
    }
}
