package io.parley.it.cluster;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.engine.testing.TestDatabase;
import io.parley.it.harness.Apps;
import io.parley.it.harness.Databases;
import io.parley.it.harness.Remote;
import io.parley.it.packaging.AdapterBesideBean;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two WildFly servers on one database. */
@Tag("shared-database")
@Tag("long")
class ClusterIT {
    private static final int JOBS = 12;

    private final List<Server> servers = new ArrayList<>();
    private TestDatabase database;

    @AfterEach
    void stop() throws IOException {
        try (TestDatabase dropped = database) {
            for (Server server : servers) {
                server.kill();
                server.close();
            }
        }
    }

    @Test
    void twoServersAreOneBroker() throws Exception {
        database = Databases.kind().newDatabase();
        database.execute("CREATE TABLE barrier (id INTEGER PRIMARY KEY)");
        database.execute("INSERT INTO barrier VALUES (1)");
        Server first = start(install("first"), "first", 1);
        deploy(first, application());
        var one = new Remote(first.setup(), "cluster");
        Server second = start(install("second"), "second", 3600);
        deploy(second, application());

        // Only the second has this bean, and its poll never comes.
        deploy(second, Apps.jar("greeter", Apps.service("Greeter"), AdapterBesideBean.class));
        for (int round = 0; round < 5; round++) {
            one.send("Visitor", "Greeter", "round " + round);
            assertThat(one.receive("Visitor")).isEqualTo("Hello round " + round);
        }

        holdUpThreeOf(one, "shared");
        goOn();
        assertThat(workersOf("shared")).containsOnly("first", "second");

        holdUpThreeOf(one, "killed");
        second.kill();
        goOn();
        assertThat(workersOf("killed")).containsOnly("first");

        Server rejoined = start(second.setup(), "second", 1);
        holdUpThreeOf(new Remote(rejoined.setup(), "cluster"), "alarm");
        goOn();
        assertThat(workersOf("alarm")).containsOnly("first", "second");
        workersOf("timer");

        holdUpThreeOf(one, "left");
        CompletableFuture<Void> leaving = CompletableFuture.runAsync(first::stop);
        eventually(() -> assertThat(Files.readString(first.setup().log())).contains("WFLYSRV0272"));
        goOn();
        leaving.join();
        assertThat(workersOf("left")).contains("second");

        assertThat(database.column("SELECT topic FROM ledger"))
                .hasSize(5 * JOBS)
                .doesNotHaveDuplicates();
        assertThat(database.rowCounts("parley"))
                .containsEntry("message", 0L)
                .containsEntry("failure", 0L)
                .containsEntry("dead_letter", 0L);
    }

    /** Each server allows two readers, and the queue three. */
    private void holdUpThreeOf(Remote sender, String job) {
        database.execute("START TRANSACTION");
        database.execute("UPDATE barrier SET id = 1");
        for (int i = 0; i < JOBS; i++) {
            sender.send("Visitor", "Work", job + " " + i);
            if (i == 2) {
                eventually(() -> assertThat(waiters()).isEqualTo(3));
            }
        }
        assertThat(waiters()).isEqualTo(3);
    }

    // PostgreSQL shows a transaction the same activity each time that it looks.
    private long waiters() {
        try (TestDatabase outside = TestDatabase.at(database.url())) {
            return outside.lockWaiters();
        }
    }

    private void goOn() {
        database.execute("COMMIT");
    }

    /** Waits until all of a job's messages have been handled. */
    private List<String> workersOf(String job) {
        String query = "SELECT entry FROM ledger WHERE topic LIKE '" + job + " %'";
        eventually(() -> assertThat(database.column(query)).hasSize(JOBS));
        return database.column(query);
    }

    private static Archive<?> application() {
        return Apps.war("cluster", Apps.service("Visitor"), Apps.service("Work", "ACTIVATION (MAX_QUEUE_READERS = 3)"))
                .addClass(ClusterWorker.class);
    }

    private ServerSetup install(String name) throws Exception {
        ServerSetup setup = ServerSetup.create(Distribution.ofBuild(), "cluster-" + name, Ports.free());
        setup.install(database.installSettings());
        return setup;
    }

    private Server start(ServerSetup setup, String name, int pollSeconds) throws Exception {
        var options = new ArrayList<>(ServerSetup.QUICK_JVM);
        options.addAll(List.of("-Djboss.node.name=" + name, "-Dparley.pollInterval=" + pollSeconds));
        var server = new Server(setup, options, line -> {});
        servers.add(server);
        server.start();
        return server;
    }

    private static void deploy(Server server, Archive<?> archive) {
        server.management()
                .deploy(archive.getName(), archive.as(ZipExporter.class).exportAsInputStream());
    }
}
