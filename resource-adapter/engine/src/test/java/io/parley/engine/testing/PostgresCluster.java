package io.parley.engine.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.opentest4j.TestAbortedException;

/**
 * The PostgreSQL server of this JVM's tests: the one that {@code -Dparley.test.postgres=JDBC-URL} names, whose user
 * must be allowed to create databases, or else a private one that lasts until the JVM exits.
 */
public final class PostgresCluster {
    public static final String URL_PROPERTY = "parley.test.postgres";

    private static final Pattern URL = Pattern.compile("(jdbc:postgresql://[^/?]*)(?:/[^?]*)?(\\?.*)?");
    private static final String MISSING =
            "PostgreSQL's initdb was not found. Install PostgreSQL 15 or later, or give -D" + URL_PROPERTY
                    + "=jdbc:postgresql://HOST:PORT/DATABASE?user=USER&password=PASSWORD.";

    private static PostgresCluster shared;
    private static boolean warned;

    private final String url;

    private PostgresCluster(String url) {
        this.url = url;
    }

    /** Starts the server at first use. Without one it skips the calling test, or fails it when {@code CI=true}. */
    public static synchronized PostgresCluster get() {
        if (!isAvailable()) {
            throw new TestAbortedException(MISSING);
        }
        if (shared == null) {
            shared = new PostgresCluster(configuredUrl().orElseGet(PrivatePostgres::start));
        }
        return shared;
    }

    /** Whether {@link #get()} has a server to give. If not, this says so loudly, and throws when {@code CI=true}. */
    public static synchronized boolean isAvailable() {
        if (shared != null
                || configuredUrl().isPresent()
                || PrivatePostgres.binaries().isPresent()) {
            return true;
        }
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new IllegalStateException("CI=true, so the PostgreSQL tests must run. " + MISSING);
        }
        if (!warned) {
            warned = true;
            String rule = "*".repeat(100);
            System.err.printf("%n%s%nALL POSTGRESQL TESTS ARE SKIPPED.%n%s%n%s%n%n", rule, MISSING, rule);
        }
        return false;
    }

    /** A new, empty database, which is dropped when it is closed. */
    public TestDatabase newDatabase() {
        return newDatabase("UTF8");
    }

    /** The same in another encoding. */
    public TestDatabase newDatabase(String encoding) {
        String name = uniqueName();
        execute("CREATE DATABASE " + name + " TEMPLATE template0 ENCODING '" + encoding + "'"
                + (encoding.equals("UTF8") ? "" : " LOCALE 'C'"));
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new IllegalStateException("-D" + URL_PROPERTY + " must start with jdbc:postgresql://");
        }
        String own = parts.group(1) + "/" + name + (parts.group(2) == null ? "" : parts.group(2));
        return new TestDatabase(DatabaseKind.POSTGRESQL, own, () -> execute("DROP DATABASE " + name + " WITH (FORCE)"));
    }

    /** A name for a database or schema that no other test has. */
    public static String uniqueName() {
        return "parley_" + UUID.randomUUID().toString().replace("-", "");
    }

    private static Optional<String> configuredUrl() {
        return Optional.ofNullable(System.getProperty(URL_PROPERTY)).filter(text -> !text.isBlank());
    }

    private void execute(String sql) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql + " failed", e);
        }
    }
}
