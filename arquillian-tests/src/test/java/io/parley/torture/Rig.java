package io.parley.torture;

import io.parley.demo.server.Distribution;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.PrivatePostgres;
import io.parley.engine.testing.PrivateServer;
import io.parley.engine.testing.TestDatabase;
import io.parley.it.harness.Apps;
import io.parley.torture.app.TortureServlet;
import io.parley.torture.check.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/** Two brokers that are each other's peer: some servers on one shared database, and one server on Derby. */
final class Rig implements AutoCloseable {
    private static final String ADAPTER = "parley.rar";

    /** MySQL and MariaDB give up on a silent connection after a set time, which is here as short as the watchdog's. */
    private static final String SILENCE_SECONDS = "15";

    private final Path folder = Files.createTempDirectory(
            Files.createDirectories(Distribution.ofBuild().servers()), "torture-run");
    /** The last is the primary. */
    private final List<PrivateServer> databases = new ArrayList<>();

    private final DatabaseKind kind;

    private final List<Node> cluster = new ArrayList<>();
    private final Node derby;
    private final Thread onExit = new Thread(() -> nodes().forEach(Node::kill), "stop-servers");

    Rig(DatabaseKind kind, int clusterSize) throws IOException {
        this.kind = kind;
        databases.add(kind.launchServer());
        String password = UUID.randomUUID().toString();
        for (int number = 1; number <= clusterSize; number++) {
            cluster.add(new Node(
                    kind.label() + "-" + number,
                    Node.Wire.to(database().port()),
                    properties("cluster", "derby", password)));
        }
        derby = new Node("derby", null, properties("derby", "cluster", password));
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    private Map<String, Object> properties(String site, String peer, String password) {
        return Map.of(
                "torture.site", site,
                "torture.peer", peer,
                "torture.backup", folder,
                "parley.keyStore", folder.resolve(site + ".p12"),
                "parley.keyStorePassword", password);
    }

    void start() throws Exception {
        Path application = folder.resolve(Node.APPLICATION);
        Background.forAll(List.of(cluster, List.of(derby)), site -> {
            // One at a time, since the first to be installed adds the driver to the WildFly that they share.
            for (Node node : site) {
                node.install(settings(node));
                node.start();
            }
        });
        Apps.war("torture")
                .addPackage(TortureServlet.class.getPackage())
                .addAsResource(Rig.class.getResource("/torture/broker.sql"), "META-INF/broker.sql")
                .as(ZipExporter.class)
                .exportTo(application.toFile());
        Map<Node, String> identities = new ConcurrentHashMap<>();
        Background.forAll(nodes(), node -> {
            node.awaitStart();
            node.management().deploy(application);
            if (brokers().contains(node)) {
                node.call("create");
                identities.put(node, node.call("identity"));
            }
        });
        Background.forAll(brokers(), node -> {
            List<Node> peers = node == derby ? cluster : List.of(derby);
            String ports = peers.stream()
                    .map(peer -> "" + peer.fromPeer().proxy().port())
                    .collect(Collectors.joining("/"));
            node.call("trust", identities.get(peers.get(0)), ports);
        });
    }

    private Map<String, String> settings(Node node) {
        if (node.toDatabase().isEmpty()) {
            return Map.of("database", "derby");
        }
        String throughProxy = ":" + node.toDatabase().get().proxy().port() + "/";
        Map<String, String> settings = TestDatabase.at(
                        database().url().replace(":" + database().port() + "/", throughProxy))
                .installSettings();
        settings.put("silence", SILENCE_SECONDS);
        return settings;
    }

    List<Node> nodes() {
        return Stream.concat(cluster.stream(), Stream.of(derby)).toList();
    }

    /** The servers on the shared database. */
    List<Node> cluster() {
        return cluster;
    }

    Node derby() {
        return derby;
    }

    /** One server of each broker. */
    List<Node> brokers() {
        return List.of(cluster.get(0), derby);
    }

    DatabaseKind kind() {
        return kind;
    }

    PrivateServer database() {
        return databases.get(databases.size() - 1);
    }

    /** Promotes the standby, and leads the cluster to it. The old primary stays up, for the checker. */
    void failOverTo(PrivatePostgres standby) throws IOException {
        databases.add(standby);
        standby.promote();
        cluster.forEach(node -> node.toDatabase().orElseThrow().proxy().redirect(standby::port));
    }

    /** Asks each broker for a number, through whichever of its servers is up, and adds them up. */
    long total(String step) throws IOException {
        return ask(cluster, step) + ask(List.of(derby), step);
    }

    private static long ask(List<Node> servers, String step) throws IOException {
        Node node =
                servers.stream().filter(Node::isUp).findFirst().orElseThrow(() -> new IOException(servers + " down"));
        return Long.parseLong(node.call(step));
    }

    void advanceClocks(long seconds) {
        Background.forAll(nodes(), node -> node.call("advance", seconds));
    }

    /** Gives all servers an adapter with these defects. */
    void plant(Set<Defect> defects) throws IOException {
        Path adapter = Defect.plant(defects, folder);
        Background.forAll(nodes(), node -> {
            node.management().run("/deployment=" + Node.APPLICATION, "undeploy");
            node.management().undeploy(ADAPTER);
            node.management().deploy(adapter);
            node.management().run("/deployment=" + Node.APPLICATION, "deploy");
        });
        ProgressLog.say("Planted in the engine: %s", defects);
    }

    /** The application's tables, straight from the databases. The server keeps Derby to itself, so that is a backup. */
    Records records() throws IOException, SQLException, ClassNotFoundException {
        derby.call("back-up");
        System.setProperty(
                "derby.stream.error.file", folder.resolve("derby.log").toString());
        Class.forName("org.apache.derby.jdbc.EmbeddedDriver");
        Path copy = Files.move(folder.resolve("parley"), folder.resolve("derby-" + UUID.randomUUID()));
        return Records.read(List.of(database().url(), "jdbc:derby:" + copy));
    }

    /** Spares all that could explain a failure, and says where it is. */
    void keep() {
        Background.forAll(nodes(), node -> {
            try {
                Files.writeString(node.folder().resolve("log/threads.txt"), node.call("threads"));
            } catch (IOException e) {
                ProgressLog.say("%s gave no thread dump", node);
            }
        });
        ProgressLog.say(
                "Kept: the servers in %s, and their database in %s",
                nodes().stream().map(Node::folder).toList(),
                databases.stream().map(PrivateServer::keep).toList());
    }

    @Override
    public void close() {
        try {
            Background.forAll(nodes(), Node::close);
            Runtime.getRuntime().removeShutdownHook(onExit);
        } finally {
            databases.forEach(PrivateServer::remove);
        }
    }
}
