package io.parley.engine.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * A throw-away MariaDB or MySQL from the installed binaries, on loopback, which is stopped and deleted when the JVM exits.
 * It keeps the server's own isolation level, and has the character set, packet size and time zone that trip a client.
 */
public final class PrivateMysql implements PrivateServer {
    static final String PROGRAM_PROPERTY = "parley.test.mysqld";

    private static final Map<DatabaseKind, PrivateMysql> SHARED = new EnumMap<>(DatabaseKind.class);
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final DatabaseKind kind;
    private final String program;
    private final Path home;
    private final List<String> options;
    private final String password = UUID.randomUUID().toString();
    private final int port;
    private Process process;
    private boolean kept;

    private PrivateMysql(DatabaseKind kind, List<String> options) throws IOException {
        this.kind = kind;
        this.options = options;
        this.program = kind == DatabaseKind.MARIADB ? Programs.require("mariadbd") : mysqld();
        this.home = Files.createTempDirectory("parley-mysql");
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        ServerFiles.removeAtExit(this::remove);
    }

    /** The one server of this kind for this JVM's tests. */
    public static synchronized PrivateMysql shared(DatabaseKind kind) {
        return SHARED.computeIfAbsent(kind, PrivateMysql::launch);
    }

    /** A server for a caller who will mistreat it. */
    public static PrivateMysql launch(DatabaseKind kind, String... options) {
        try {
            var server = new PrivateMysql(kind, List.of(options));
            server.create();
            server.restart();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException("The tests' own " + kind + " did not start: " + e.getMessage(), e);
        }
    }

    // MariaDB installs a mysqld too, so the PATH would not tell.
    private static String mysqld() throws IOException {
        return Optional.ofNullable(System.getProperty(PROGRAM_PROPERTY))
                .orElseThrow(() -> new IOException("name its server with -D" + PROGRAM_PROPERTY + "=PATH"));
    }

    /** A new, empty database, which is dropped when it is closed. */
    public TestDatabase newDatabase() {
        String name = PostgresCluster.uniqueName();
        execute("CREATE DATABASE " + name);
        return new TestDatabase(kind, url(name), () -> drop(name));
    }

    @Override
    public String url() {
        return url("parley");
    }

    private String url(String database) {
        return "jdbc:" + kind.label() + "://127.0.0.1:" + port + "/" + database + "?user=parley&password=" + password
                + (kind == DatabaseKind.MYSQL ? "&sslMode=DISABLED&allowPublicKeyRetrieval=true" : "");
    }

    @Override
    public String password() {
        return password;
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public ProcessHandle process() {
        return process.toHandle();
    }

    @Override
    public void crash() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void restart() throws IOException {
        List<String> command = command(
                program,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + home.resolve("socket"),
                "--init-file=" + home.resolve("init.sql"),
                "--skip-name-resolve",
                "--max-connections=400",
                "--max-allowed-packet=16M",
                "--character-set-server=latin1",
                "--default-time-zone=+05:45",
                "--performance-schema=OFF",
                "--loose-mysqlx=OFF");
        if (!Boolean.getBoolean("parley.test.durable")) {
            command.addAll(List.of(
                    "--innodb-flush-method=nosync",
                    "--skip-log-bin",
                    "--loose-debug-no-sync",
                    "--innodb-doublewrite=OFF"));
        }
        command.addAll(options);
        process = start(command);
        for (long deadline = System.nanoTime() + START_LIMIT.toNanos(); !answers(); LockSupport.parkNanos(50_000_000)) {
            if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                throw new IOException(Files.readString(log()));
            }
        }
    }

    @Override
    public synchronized Path keep() {
        kept = true;
        return home;
    }

    @Override
    public synchronized void remove() {
        if (process != null) {
            crash();
        }
        if (!kept) {
            ServerFiles.delete(home);
        }
    }

    private void create() throws IOException {
        Files.writeString(home.resolve("init.sql"), """
                CREATE USER IF NOT EXISTS parley@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO parley@'127.0.0.1' WITH GRANT OPTION;
                CREATE DATABASE IF NOT EXISTS parley;
                """.formatted(password));
        List<String> command = kind == DatabaseKind.MARIADB
                ? command(Programs.require("mariadb-install-db"), "--skip-test-db", "--skip-name-resolve")
                : command(program, "--initialize-insecure");
        command.add("--innodb-flush-method=nosync");
        if (start(command).onExit().join().exitValue() != 0) {
            throw new IOException(Files.readString(log()));
        }
    }

    private List<String> command(String executable, String... arguments) {
        var command = new ArrayList<>(
                List.of(executable, "--no-defaults", "--datadir=" + home.resolve("data"), "--tmpdir=" + home));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=root");
        }
        command.addAll(List.of(arguments));
        return command;
    }

    private Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
                .start();
    }

    private Path log() {
        return home.resolve("server.log");
    }

    private boolean answers() {
        try (Connection connection = DriverManager.getConnection(url())) {
            return connection.isValid(0);
        } catch (SQLException e) {
            return false;
        }
    }

    // An open transaction would keep the drop waiting.
    private void drop(String name) {
        try (TestDatabase server = TestDatabase.at(url())) {
            server.endSessionsOn(name);
            server.execute("DROP DATABASE " + name);
        }
    }

    private void execute(String sql) {
        try (TestDatabase server = TestDatabase.at(url())) {
            server.execute(sql);
        }
    }
}
