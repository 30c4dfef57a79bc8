package io.parley.engine.cluster;

import static io.parley.engine.conformance.Conformance.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.Programs;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.postgresql.Driver;

/** A real PgBouncer in transaction mode, on loopback, that gives each transaction another session if it can. */
public final class PgBouncer implements AutoCloseable {
    public static final int SESSIONS = 12;

    private static final String SETTINGS = """
            [databases]
            broker = host=%s port=%s dbname=%s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = plain
            auth_file = %s
            pool_mode = transaction
            default_pool_size = %d
            server_round_robin = 1
            ignore_startup_parameters = extra_float_digits
            """;

    private final String url;
    private final Process process;

    public PgBouncer(TestDatabase database, Path folder) throws IOException {
        String program = Programs.require("pgbouncer");
        Properties target = Driver.parseURL(database.url(), null);
        String user = target.getProperty("user");
        String password = target.getProperty("password", "none");
        int port;
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        Path users = Files.writeString(folder.resolve("users.txt"), "\"" + user + "\" \"" + password + "\"\n");
        String settings = SETTINGS.formatted(
                target.get("PGHOST"), target.get("PGPORT"), target.get("PGDBNAME"), port, users, SESSIONS);
        if (canTrackPreparedStatements(program)) {
            settings += "max_prepared_statements = 0\n";
        }
        if (System.getProperty("user.name").equals("root")) {
            settings += "user = nobody\n";
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        Path log = folder.resolve("pgbouncer.log");
        process = new ProcessBuilder(
                        program,
                        Files.writeString(folder.resolve("pgbouncer.ini"), settings)
                                .toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        url = "jdbc:postgresql://127.0.0.1:" + port + "/broker?user=" + user + "&password=" + password;
        try {
            eventually(() -> assertThat(Files.readString(log)).contains("process up"));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** As the manual says to write it. */
    public String url() {
        return url + "&prepareThreshold=0";
    }

    String urlWithPreparedStatements() {
        return url;
    }

    /** What each of its sessions answers to a query. */
    List<String> askEverySession(String query) throws SQLException {
        List<Connection> held = new ArrayList<>();
        List<String> answers = new ArrayList<>();
        try {
            while (held.size() < SESSIONS) {
                Connection connection = DriverManager.getConnection(url());
                held.add(connection);
                connection.setAutoCommit(false);
                ResultSet row = connection.createStatement().executeQuery(query);
                row.next();
                answers.add(row.getString(1));
            }
            return answers;
        } finally {
            for (Connection connection : held) {
                connection.rollback();
                connection.close();
            }
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static boolean canTrackPreparedStatements(String program) throws IOException {
        try (InputStream printed =
                new ProcessBuilder(program, "--version").start().getInputStream()) {
            return !new String(printed.readAllBytes(), StandardCharsets.UTF_8)
                    .matches("(?s)PgBouncer 1\\.(1\\d|20)\\..*");
        }
    }
}
