package io.parley.demo;

import io.parley.demo.scenario.Examples;
import io.parley.demo.server.Distribution;
import io.parley.demo.server.EeServer;
import io.parley.demo.server.HostProcess;
import io.parley.demo.server.LibertyServer;
import io.parley.demo.server.PayaraServer;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.PrivateServer;
import io.parley.engine.testing.TestDatabase;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Payara, Open Liberty or the Spring Boot application, with a new database. */
public final class OtherHostStage implements DemoHost {
    private static final Pattern OF_EXAMPLES =
            Pattern.compile("\\b(order \\p{XDigit}{8} .*?|PRLY\\d{4}: .*?)(\\|#])?$");

    private final Distribution distribution;
    private final String host;
    private final DatabaseKind database;
    private final int port;
    private final List<String> consoles = new ArrayList<>();
    private volatile @Nullable PrivateServer databaseServer;
    private volatile @Nullable HostProcess process;
    private volatile @Nullable EeServer server;
    private @Nullable Examples examples;

    public OtherHostStage(Distribution distribution, String host, String database, int firstPort) {
        if (!Set.of("payara", "liberty", "spring").contains(host)) {
            throw new IllegalArgumentException(
                    "There is no host '" + host + "'; set demo.host to wildfly, payara, liberty or spring.");
        }
        this.distribution = distribution;
        this.host = host;
        this.database = DatabaseKind.named(database);
        this.port = Ports.preferring(firstPort);
    }

    @Override
    public Server startServer(String name, Map<String, String> properties) {
        throw new IllegalArgumentException("This scenario runs only in WildFly; leave demo.host out.");
    }

    @Override
    public Examples examples() throws Exception {
        if (examples == null) {
            URI address = URI.create("http://" + ServerSetup.HOST + ":" + port + "/");
            say("Starting " + host + " at " + address + ", with a new database on " + database.label());
            Map<String, String> settings = Map.of("database", "derby");
            if (database.isShared()) {
                PrivateServer launched = database.launchServer();
                databaseServer = launched;
                settings = TestDatabase.at(launched.url()).installSettings();
            }
            process = host.equals("spring") ? startSpring(settings) : startEeServer(settings);
            examples = new Examples(address);
        }
        return examples;
    }

    @Override
    public void say(String line) {
        System.out.println(line);
    }

    @Override
    public void showConsoles() {
        consoles.forEach(this::say);
    }

    @Override
    public boolean isUp() {
        HostProcess running = process;
        return running != null && running.process().isAlive();
    }

    @Override
    public synchronized void close() {
        Optional.ofNullable(server).map(EeServer::running).ifPresent(HostProcess::stop);
        Optional.ofNullable(process).ifPresent(HostProcess::stop);
        Optional.ofNullable(databaseServer).ifPresent(PrivateServer::remove);
        databaseServer = null;
    }

    private HostProcess startEeServer(Map<String, String> settings) throws Exception {
        EeServer starting = host.equals("payara")
                ? new PayaraServer(distribution, settings, port, this::show)
                : new LibertyServer(distribution, settings, port, this::show);
        server = starting;
        starting.start();
        consoles.add("The console is at " + starting.uri("/parley-console/") + "  user: demo  password: "
                + starting.addOperator("demo"));
        for (String war :
                List.of("ear/war/target/examples.war", "resource-adapter/console/target/parley-console.war")) {
            String said = starting.deploy(distribution.built(war));
            if (said.matches("(?s).*(Command deploy failed|\\[ERROR).*")) {
                throw new IllegalStateException(war + " was not deployed:\n" + said);
            }
        }
        return starting.running();
    }

    private HostProcess startSpring(Map<String, String> settings) throws Exception {
        ProcessBuilder command = HostProcess.java(
                "-Dderby.stream.error.method=java.io.OutputStream.nullOutputStream",
                "-jar",
                distribution.built("ear/spring/target/parley-examples.jar"),
                "--server.port=" + port);
        command.environment()
                .put("SPRING_DATASOURCE_URL", settings.getOrDefault("url", "jdbc:derby:memory:orders;create=true"));
        HostProcess started = HostProcess.launch(command, this::show);
        process = started;
        started.await("Started OrdersApplication");
        return started;
    }

    private void show(String printed) {
        Matcher line = OF_EXAMPLES.matcher(printed);
        if (line.find()) {
            say("  " + line.group(1));
        }
    }
}
