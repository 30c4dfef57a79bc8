package io.parley.testing;

import io.parley.BrokerException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A new database on a server, so that a test finds it empty and can harm no other. */
final class ServerDatabase implements EmptyDatabase {
    private static final Pattern URL =
            Pattern.compile("(jdbc:(?:postgresql|mysql|mariadb)://[^/?]*)(?:/[^?]*)?(\\?.*)?");

    private final String serverUrl;
    private final String name = "parley_test_" + UUID.randomUUID().toString().replace("-", "");
    private final String url;

    ServerDatabase(String serverUrl) {
        Matcher parts = URL.matcher(serverUrl);
        if (!parts.matches()) {
            throw new BrokerException("The test's URL must be that of PostgreSQL, MySQL or MariaDB, such as"
                    + " jdbc:postgresql://localhost/postgres?user=me.");
        }
        this.serverUrl = serverUrl;
        this.url = parts.group(1) + "/" + name + Objects.requireNonNullElse(parts.group(2), "");
        execute("CREATE DATABASE " + name);
    }

    @Override
    public String url() {
        return url;
    }

    @Override
    public void close() {
        // The sessions of a pool that has just been closed may still be there.
        execute("DROP DATABASE " + name + (url.startsWith("jdbc:postgresql:") ? " WITH (FORCE)" : ""));
    }

    private void execute(String sql) {
        try (Connection connection = DriverManager.getConnection(serverUrl);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            // The URL may hold a password.
            throw new BrokerException("Each test gets a database of its own, but " + sql + " failed: "
                    + String.valueOf(e.getMessage()).replace(serverUrl, "this URL"));
        }
    }
}
