package io.parley.engine.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A throw-away cluster from the installed binaries, on loopback, which is stopped and deleted when the JVM exits. */
public final class PrivatePostgres implements PrivateServer {
    private static final List<String> VERSIONED_HOMES = List.of(
            "/usr/lib/postgresql",
            "/usr",
            "/usr/local",
            "/usr/local/opt",
            "/opt/homebrew/opt",
            "/Applications/Postgres.app/Contents/Versions",
            "/Library/PostgreSQL",
            "C:/Program Files/PostgreSQL");
    private static final String SUFFIX = File.separatorChar == '\\' ? ".exe" : "";
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final String UNPRIVILEGED = "nobody";
    private static final int PORT_ATTEMPTS = 3;
    private static final String SETTINGS = """
            listen_addresses = '127.0.0.1'
            unix_socket_directories = ''
            max_connections = 200
            max_wal_size = 4GB
            max_prepared_transactions = 50
            fsync = %1$s
            full_page_writes = %1$s
            deadlock_timeout = 200ms
            """.formatted(Boolean.getBoolean("parley.test.durable") ? "on" : "off");

    private final Path binaries;
    private final Path home;
    private final Path data;
    private final String password;
    private int port;
    private boolean kept;

    private PrivatePostgres(Path binaries, String password) throws IOException {
        this.binaries = binaries;
        this.password = password;
        this.home = Files.createTempDirectory("parley-postgres");
        this.data = home.resolve("data");
        ServerFiles.removeAtExit(this::remove);
    }

    /** The folder with initdb: the first on the PATH, or else the newest in the usual places. */
    public static Optional<Path> binaries() {
        Stream<File> onPath = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(File::new);
        Stream<File> installed = VERSIONED_HOMES.stream()
                .flatMap(home -> Stream.ofNullable(new File(home).listFiles()).flatMap(Arrays::stream))
                .sorted(Comparator.comparingInt(PrivatePostgres::majorVersion).reversed())
                .map(home -> new File(home, "bin"));
        return Stream.concat(onPath, installed)
                .filter(folder -> new File(folder, "initdb" + SUFFIX).canExecute())
                .filter(folder -> new File(folder, "pg_ctl" + SUFFIX).canExecute())
                .filter(folder -> new File(folder, "pg_basebackup" + SUFFIX).canExecute())
                .map(folder -> folder.toPath().toAbsolutePath())
                .findFirst();
    }

    /** Returns the JDBC URL, with user and password. */
    static String start() {
        return launch().url();
    }

    /** A cluster for a caller who will mistreat it. */
    public static PrivatePostgres launch() {
        try {
            Path binaries = binaries().orElseThrow(() -> new IOException("initdb was not found"));
            var cluster = new PrivatePostgres(binaries, UUID.randomUUID().toString());
            cluster.create();
            cluster.listen();
            return cluster;
        } catch (IOException e) {
            throw new UncheckedIOException("The tests' own PostgreSQL did not start: " + e.getMessage(), e);
        }
    }

    /** An asynchronous standby of this cluster, which reaches it by the given port. */
    public PrivatePostgres launchStandby(int throughPort) throws IOException {
        var standby = new PrivatePostgres(binaries, password);
        handOver(standby.home);
        String source = "host=127.0.0.1 port=" + throughPort + " user=parley password=" + password;
        standby.run("pg_basebackup", "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "-d", source);
        standby.listen();
        return standby;
    }

    /** Makes a standby take writes. */
    public void promote() throws IOException {
        run("pg_ctl", "promote", "-w", "-t", "120");
    }

    @Override
    public ProcessHandle process() throws IOException {
        String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }

    @Override
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=parley&password=" + password;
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
    public void crash() throws IOException {
        run("pg_ctl", "stop", "-w", "-m", "immediate");
    }

    @Override
    public void restart() throws IOException {
        run("pg_ctl", "start", "-w", "-t", "120", "-l", log().toString(), "-o", "-p " + port);
    }

    @Override
    public synchronized Path keep() {
        kept = true;
        return home;
    }

    private Path log() {
        return home.resolve("server.log");
    }

    private void create() throws IOException {
        Path secret = Files.writeString(home.resolve("password"), password);
        handOver(home);
        handOver(secret);
        run("initdb", "--no-sync", "--no-locale", "-E", "UTF8", "-U", "parley", "-A", "password", "--pwfile=" + secret);
        Files.writeString(data.resolve("postgresql.conf"), SETTINGS, StandardOpenOption.APPEND);
    }

    private static void handOver(Path file) throws IOException {
        if (ROOT) {
            Files.setOwner(
                    file, file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
        }
    }

    // Another process may take the port between our look and the server's bind.
    private void listen() throws IOException {
        Path log = log();
        for (int attempt = 1; ; attempt++) {
            try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = probe.getLocalPort();
            }
            try {
                restart();
                return;
            } catch (IOException e) {
                if (attempt == PORT_ATTEMPTS) {
                    throw new IOException(e.getMessage() + (Files.exists(log) ? Files.readString(log) : ""), e);
                }
            }
        }
    }

    @Override
    public synchronized void remove() {
        try {
            if (Files.exists(data.resolve("postmaster.pid"))) {
                crash();
            }
            if (!kept) {
                ServerFiles.delete(home);
            }
        } catch (IOException e) {
            System.err.println("The tests' PostgreSQL in " + home + " could not be removed: " + e);
        }
    }

    private void run(String program, String... arguments) throws IOException {
        // PostgreSQL refuses to run as root.
        var command = new ArrayList<String>(ROOT ? List.of(runuser(), "-u", UNPRIVILEGED, "--") : List.of());
        command.addAll(List.of(binaries.resolve(program + SUFFIX).toString(), "-D", data.toString()));
        command.addAll(List.of(arguments));
        Path output = home.resolve(program + ".out");
        Process process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed:\n" + Files.readString(output));
        }
    }

    private static String runuser() {
        return Stream.of("/usr/sbin/runuser", "/sbin/runuser")
                .filter(path -> new File(path).canExecute())
                .findFirst()
                .orElse("runuser");
    }

    private static int majorVersion(File home) {
        String digits = home.getName().replaceFirst("^\\D*(\\d{0,3}).*", "$1");
        return digits.isEmpty() ? 0 : Integer.parseInt(digits);
    }
}
