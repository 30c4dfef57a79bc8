package io.parley.cli;

import io.parley.cli.access.ConsoleClient;
import io.parley.cli.output.Streams;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.standalone.internal.Resources;
import io.parley.standalone.pool.JdbcTarget;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that lead to a broker: to its database, or to its server's console. */
final class DatabaseOptions {
    @Option(
            names = "--url",
            paramLabel = "JDBC-URL",
            scope = ScopeType.INHERIT,
            description = "The broker's database; else PARLEY_URL.")
    private @Nullable String url;

    @Option(
            names = "--server",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "A server's console, in the place of --url; else PARLEY_SERVER.")
    private @Nullable String server;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The database's or the console's user; else PARLEY_USER.")
    private @Nullable String user;

    @Option(
            names = "--password",
            paramLabel = "TEXT",
            scope = ScopeType.INHERIT,
            description = "Better given as PARLEY_PASSWORD, which other users cannot see.")
    private @Nullable String password;

    @Option(
            names = "--schema",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The schema of the broker's tables; else parley.")
    private String schema = EngineSettings.DEFAULT.schema();

    @Option(
            names = "--no-migrate",
            scope = ScopeType.INHERIT,
            description = "Never create the broker's tables, as apply, run and shell otherwise do.")
    private boolean noMigrate;

    @Option(
            names = "--key-store",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description =
                    "The broker's key store, for statements about private keys. Its password is PARLEY_KEY_STORE_PASSWORD.")
    private @Nullable Path keyStore;

    Optional<JdbcTarget> target(Map<String, String> environment) {
        return Optional.ofNullable(url != null ? url : environment.get("PARLEY_URL"))
                .map(found -> new JdbcTarget(
                        found,
                        user != null ? user : environment.get("PARLEY_USER"),
                        password != null ? password : environment.get("PARLEY_PASSWORD"),
                        Resources.DEFAULT_MAX_CONNECTIONS));
    }

    /** The console, if that is the way in. An option wins over the environment. */
    Optional<ConsoleClient> console(Streams streams, Function<String, RuntimeException> wrongUsage) {
        Map<String, String> environment = streams.environment();
        boolean byOption = server != null || url != null;
        String address = byOption ? server : environment.get("PARLEY_SERVER");
        if (address == null) {
            return Optional.empty();
        }
        if (byOption ? url != null : environment.containsKey("PARLEY_URL")) {
            throw wrongUsage.apply("Both a database and a server are named; give either --url or --server.");
        }
        URI root = ConsoleClient.address(address)
                .orElseThrow(
                        () -> wrongUsage.apply(
                                "--server takes an address such as https://host:8443/parley-console, with no user or password in it."));
        String name = user != null ? user : environment.get("PARLEY_USER");
        String secret = password != null ? password : environment.get("PARLEY_PASSWORD");
        if (name == null || secret == null) {
            throw wrongUsage.apply("--server needs a user and a password; give them by --user and PARLEY_PASSWORD.");
        }
        if (root.getScheme().equals("http") && !root.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]")) {
            streams.report("parley: warning: The password is sent unencrypted; use https.");
        }
        return Optional.of(new ConsoleClient(root, name, secret));
    }

    /** The command neither listens for other brokers nor sends to them. */
    EngineSettings settings(Map<String, String> environment) {
        NetworkSettings network = NetworkSettings.DEFAULT.withEnabled(false);
        if (keyStore != null) {
            network = network.withKeyStore(keyStore, environment.getOrDefault("PARLEY_KEY_STORE_PASSWORD", ""));
        }
        return EngineSettings.DEFAULT.withSchema(schema).withMigrate(!noMigrate).withNetwork(network);
    }
}
