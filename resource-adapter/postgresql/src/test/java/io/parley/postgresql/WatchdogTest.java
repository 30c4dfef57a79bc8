package io.parley.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.parley.engine.cluster.PgBouncer;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.transport.FaultyProxy;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** Each server reaches the database by a proxy of its own, whose kernel answers keep-alives as a frozen host's does. */
@ParameterizedClass(name = "behind PgBouncer: {0}")
@ValueSource(booleans = {false, true})
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WatchdogTest {
    private static final Duration PACE = Duration.ofMillis(400);
    /** Well past all that the watchdog allows a silent connection or server. */
    private static final Duration LONG = PACE.multipliedBy(14);

    private static final String LOCK = "SELECT pg_advisory_xact_lock(1)";

    @Parameter
    boolean pooled;

    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();
    private final Logged log = new Logged();
    private TestDatabase database;
    private String url;

    private final class Server {
        final FaultyProxy network;
        final String ownUrl;

        Server() throws IOException {
            int port = URI.create(url.substring("jdbc:".length())).getPort();
            network = closeLater(new FaultyProxy(() -> port));
            ownUrl = url.replace(":" + port + "/", ":" + network.port() + "/");
        }

        Connection connect() throws SQLException {
            return closeLater(new WatchedDriver(PACE).connect(ownUrl, new Properties()));
        }

        Connection begin(String statement) throws SQLException {
            Connection connection = connect();
            connection.setAutoCommit(false);
            ask(connection, statement);
            return connection;
        }
    }

    @BeforeEach
    void createDatabase(@TempDir Path folder) throws IOException {
        closeLater(log);
        database = closeLater(PostgresCluster.get().newDatabase());
        url = pooled ? closeLater(new PgBouncer(database, folder)).url() : database.url();
    }

    @AfterEach
    void closeAll() throws Exception {
        for (int i = opened.size() - 1; i >= 0; i--) {
            opened.get(i).close();
        }
    }

    @Test
    void statementOnASilentConnectionFailsAndItsLocksAreFreed() throws Exception {
        var server = new Server();
        Connection connection = server.begin(LOCK);

        server.network.silence();
        server.network.endSilence();

        assertThatThrownBy(() -> ask(connection, "SELECT 1"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("08006"))
                .hasStackTraceContaining("went silent");
        ask(plain(), LOCK);
    }

    @Test
    void longWriteOnASilentConnectionFails() throws Exception {
        var server = new Server();
        Connection connection = server.connect();

        server.network.silence();
        server.network.endSilence();

        assertThatThrownBy(() -> ask(connection, "SELECT length('" + "x".repeat(20_000_000) + "')"))
                .hasStackTraceContaining("went silent");
    }

    @Test
    void loginThatIsNeverAnsweredFails() throws Exception {
        assumeFalse(pooled, "It never gets as far as a pooler");
        url += "&sslmode=disable";
        var server = new Server();
        server.network.silence();

        assertThatThrownBy(server::connect).hasStackTraceContaining("went silent");
    }

    @Test
    void anotherServerEndsAllTransactionsOfOneThatIsFrozen() throws Exception {
        var frozen = new Server();
        frozen.begin(LOCK);
        Connection busy = frozen.begin("SELECT pg_advisory_xact_lock(2)");
        inBackground(() -> ask(busy, "SELECT pg_sleep(1000)"));
        await(() -> !database.column("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                .isEmpty());

        frozen.network.silence();

        Connection survivor = new Server().begin(LOCK);
        ask(survivor, "SELECT pg_advisory_xact_lock(2)");
        await(() -> !log.of("PRLY0802").isEmpty());
    }

    @Test
    void longHandlersStatementsAndLockWaitsAreLeftAlone() throws Exception {
        Connection resting = new Server().begin(LOCK);
        String transaction = ask(resting, "SELECT txid_current()");
        Connection waiting = new Server().connect();
        Future<String> lockWait = inBackground(() -> ask(waiting, LOCK));

        ask(new Server().begin("SELECT 1"), "SELECT pg_sleep(" + LONG.toMillis() / 1000.0 + ")");

        assertThat(lockWait).isNotDone();
        assertThat(ask(resting, "SELECT txid_current()")).isEqualTo(transaction);
        resting.commit();
        lockWait.get();
    }

    @Test
    void waitingForAPlaceInAFullPoolerIsLeftAlone() throws Exception {
        var server = new Server();
        Connection last = server.connect();
        List<Connection> resting = new ArrayList<>();
        while (resting.size() < PgBouncer.SESSIONS) {
            resting.add(server.begin("SELECT 1"));
        }
        Future<String> answer = inBackground(() -> ask(last, "SELECT 7"));

        watchFromOutside();

        for (Connection connection : resting) {
            connection.commit();
        }
        assertThat(answer.get()).isEqualTo("7");
    }

    @Test
    void sessionThatTheApplicationHasRenamedIsLeftAlone() throws Exception {
        Connection connection = new Server().connect();
        connection.setClientInfo("ApplicationName", "report");

        assertThat(ask(connection, "SELECT 7, pg_sleep(" + LONG.toMillis() / 1000.0 + ")"))
                .isEqualTo("7");
    }

    @Test
    void waitingForANotificationIsLeftAlone() throws Exception {
        assumeFalse(pooled, "LISTEN needs a session");
        Connection listener = new Server().connect();
        ask(listener, "LISTEN news");
        Future<Integer> heard = inBackground(() -> ((PGConnection) listener).getNotifications(0).length);

        watchFromOutside();

        ask(plain(), "NOTIFY news");
        assertThat(heard.get()).isOne();
    }

    @Test
    void sessionKeepsItsNameAfterTheLabelAndHasKeepAlivesUnlessItIsAPoolers() throws Exception {
        url += "&ApplicationName=shop";
        Connection connection = new Server().connect();

        assertThat(ask(connection, "SHOW application_name")).matches("parley:[0-9a-f]{12}:1 shop");
        assertThat(ask(connection, "SELECT source FROM pg_settings WHERE name = 'tcp_keepalives_idle'"))
                .isEqualTo(pooled ? "default" : "session");
    }

    @Test
    void watchdogLeavesWithThePoolsLastConnection() throws Exception {
        assumeFalse(pooled, "The pooler keeps its sessions");
        String ours =
                "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'parley:%'";
        Connection connection = new Server().connect();
        await(() -> database.column(ours).size() == 2);

        connection.close();

        await(() -> database.column(ours).isEmpty());
    }

    /** Lets a server that needs no pooler look at the others for long. */
    private void watchFromOutside() throws SQLException {
        try (Connection other = new WatchedDriver(PACE).connect(database.url(), new Properties())) {
            ask(other, "SELECT pg_sleep(" + LONG.toMillis() / 1000.0 + ")");
        }
    }

    private Connection plain() throws SQLException {
        return closeLater(DriverManager.getConnection(database.url()));
    }

    private <T extends AutoCloseable> T closeLater(T resource) {
        opened.add(resource);
        return resource;
    }

    private static String ask(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            ResultSet row = statement.getResultSet();
            row.next();
            return row.getString(1);
        }
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        var task = new FutureTask<>(work);
        var thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private static void await(Callable<Boolean> condition) {
        Awaitility.await().forever().until(condition);
    }
}
