package io.parley.bench;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.Management;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.it.harness.Databases;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.dmr.ModelNode;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** One WildFly with Parley and a tuned Artemis, on one database, with the benchmark deployed. */
final class BenchServer implements AutoCloseable {
    private static final String ARTEMIS = "/subsystem=messaging-activemq/server=default";
    private static final List<String> JVM =
            List.of("-Xms2g", "-Xmx2g", "-XX:+UseParallelGC", "-Djboss.server.default.config=standalone-full.xml");

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final String database;
    private final DatabaseKind kind;
    private final TestDatabase shared;
    private final Server server;
    private final FarBroker far = new FarBroker();

    /** The database is one of {@link BenchPlan#DATABASES}. */
    BenchServer(String database) throws IOException {
        this.database = database;
        this.kind = BenchPlan.DATABASES.get(database);
        this.shared = kind.isShared() ? kind.newDatabase() : null;
        List<String> options = new ArrayList<>(JVM);
        options.addAll(FarBroker.JVM);
        // Narayana's journal flushes on a timer, by default 500 times a second, and each XA commit waits for it twice.
        options.add("-DHornetqJournalEnvironmentBean.bufferFlushesPerSecond="
                + Integer.getInteger("bench.journalFlushes", 100_000));
        options.addAll(Stream.of(System.getProperty("bench.jvm", "").split(" "))
                .filter(option -> !option.isBlank())
                .toList());
        this.server = new Server(
                ServerSetup.create(Distribution.ofBuild(), "bench-" + database, Ports.free()), options, line -> {});
    }

    void start(BenchPlan plan) throws Exception {
        Map<String, String> settings =
                shared == null ? new HashMap<>(Map.of("database", "derby")) : shared.installSettings();
        if (kind == DatabaseKind.POSTGRESQL
                && !shared.column("SELECT current_setting('fsync') || current_setting('synchronous_commit')")
                        .equals(List.of("onon"))) {
            throw new IllegalStateException("PostgreSQL must run with fsync and synchronous_commit on");
        }
        settings.put("config", "standalone-full.xml");
        server.setup().install(settings);
        boolean remote = plan.wants(RemoteRounds.SCENARIO);
        if (remote) {
            far.install(server.setup(), settings);
        }
        server.start();
        addXaDataSource(settings);
        tuneArtemis();
        restartWithSpy(plan.wants("statements"));
        server.management()
                .deploy(
                        BenchArchive.NAME + ".war",
                        BenchArchive.build(remote).as(ZipExporter.class).exportAsInputStream());
        call("create");
        call("create-table");
        if (shared != null) {
            call("create-jobs");
        }
    }

    private void addXaDataSource(Map<String, String> settings) {
        Management management = server.management();
        String address = "/subsystem=datasources/xa-data-source=xa";
        management.run(
                address,
                "add",
                Map.of(
                        "jndi-name",
                        "java:/jdbc/xa",
                        "driver-name",
                        kind == DatabaseKind.POSTGRESQL ? "parley-watched" : "parley-" + kind.label(),
                        "xa-datasource-class",
                        Databases.xaClass(kind),
                        "user-name",
                        settings.getOrDefault("user", "app"),
                        "password",
                        settings.getOrDefault("password", "none"),
                        "max-pool-size",
                        40,
                        "prepared-statements-cache-size",
                        256,
                        "enabled",
                        false));
        management.run(
                address + "/xa-datasource-properties=" + (shared == null ? "DatabaseName" : "Url"),
                "add",
                Map.of("value", shared == null ? derbyFolder() : shared.url()));
        set(address, "enabled", true);
    }

    private void tuneArtemis() {
        set(ARTEMIS, "journal-type", System.getProperty("bench.journal", "ASYNCIO"));
        set(ARTEMIS, "journal-buffer-timeout", 0);
        set(ARTEMIS + "/address-setting=#", "max-size-bytes", -1);
        set(
                "/subsystem=transactions",
                "use-journal-store",
                Boolean.parseBoolean(System.getProperty("bench.journalStore", "true")));
        for (String queue : BenchArchive.JMS_QUEUES) {
            server.management()
                    .run(
                            ARTEMIS + "/jms-queue=" + queue,
                            "add",
                            Map.of("entries", new ModelNode().setEmptyList().add("java:/jms/" + queue)));
        }
    }

    private void set(String address, String attribute, Object value) {
        server.management().run(address, "write-attribute", Map.of("name", attribute, "value", value));
    }

    /** The datasource's spy logs every call of JDBC. */
    void restartWithSpy(boolean spy) throws Exception {
        set("/subsystem=datasources/data-source=parley-" + kind.label(), "spy", spy);
        server.stop();
        server.start();
    }

    String database() {
        return database;
    }

    DatabaseKind kind() {
        return kind;
    }

    /** Empty on Derby. */
    Optional<TestDatabase> shared() {
        return Optional.ofNullable(shared);
    }

    Management management() {
        return server.management();
    }

    Path derbyFolder() {
        return server.setup().folder().resolve("data/parley");
    }

    /** Runs a step inside the server, and returns its numbers. */
    double[] call(Object... path) {
        String step = Stream.of(path).map(String::valueOf).collect(Collectors.joining("/"));
        HttpRequest request = HttpRequest.newBuilder(server.setup().uri("/" + BenchArchive.NAME + "/" + step))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        HttpResponse<String> response =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() != 200) {
            throw new IllegalStateException(
                    step + " failed; see " + server.setup().log());
        }
        return response.body().lines().mapToDouble(Double::parseDouble).toArray();
    }

    /** Does some work while a subject's beans take from these queues. */
    <T> T whileReading(String subject, List<String> queues, int threads, Supplier<T> work) {
        queues.forEach(queue -> deliver(BenchArchive.beanName(subject, queue, threads), "start-delivery"));
        try {
            return work.get();
        } finally {
            queues.forEach(queue -> deliver(BenchArchive.beanName(subject, queue, threads), "stop-delivery"));
        }
    }

    /** Messages per second over the first {@code count}. The rows of all that were handled are checked. */
    double drain(String subject, String queue, int threads, int count) {
        return drain(subject, queue, threads, count, () -> {});
    }

    /** The same for messages that are sent meanwhile. */
    double drain(String subject, String queue, int threads, int count, Runnable send) {
        call("expect", count);
        double rate = whileReading(subject, List.of(queue), threads, () -> {
            send.run();
            return call("await")[0];
        });
        call("check");
        return rate;
    }

    private void deliver(String bean, String operation) {
        server.management()
                .run("/deployment=" + BenchArchive.NAME + ".war/subsystem=ejb3/message-driven-bean=" + bean, operation);
    }

    @Override
    public void close() throws IOException {
        try (shared;
                far) {
            server.close();
        }
    }
}
