package io.parley.engine.testing;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One database. Its own statements run outside the pool and outside any JTA transaction. */
public final class TestDatabase implements AutoCloseable {
    private static final int UNKNOWN_SESSION = 1094;

    private final DatabaseKind kind;
    private final String url;
    private final Runnable disposal;
    private Connection own;

    TestDatabase(DatabaseKind kind, String url, Runnable disposal) {
        this.kind = kind;
        this.url = url;
        this.disposal = disposal;
    }

    /** A database that someone else made and will remove, such as the process that started this one. */
    public static TestDatabase at(String url) {
        return new TestDatabase(DatabaseKind.named(url.split(":")[1]), url, () -> {});
    }

    public DatabaseKind kind() {
        return kind;
    }

    /** The JDBC URL, with any user and password in it. */
    public String url() {
        return url;
    }

    /** The settings that give {@code install.cli} this database. */
    public Map<String, String> installSettings() {
        var settings = new HashMap<>(Map.of("database", kind.label(), "url", url));
        for (String name : List.of("user", "password")) {
            Matcher given = Pattern.compile("[?&]" + name + "=([^&]*)").matcher(url);
            if (given.find()) {
                settings.put(name, URLDecoder.decode(given.group(1), StandardCharsets.UTF_8));
            }
        }
        if (kind == DatabaseKind.MYSQL) {
            var driver = Unchecked.call(() -> DriverManager.getDriver(url)
                    .getClass()
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            settings.put("jar", Path.of(driver).toString());
        }
        return settings;
    }

    /** A new connection, which the caller closes. */
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    public synchronized void execute(String sql) {
        try (Statement statement = own().createStatement()) {
            statement.execute(kind.sql(sql));
        } catch (SQLException e) {
            throw new IllegalStateException(sql + " failed", e);
        }
    }

    /** The first column of a query, as text. On Derby this waits for rows that are not committed. */
    public synchronized List<String> column(String sql) {
        try (Statement statement = own().createStatement();
                ResultSet rows = statement.executeQuery(kind.sql(sql))) {
            var values = new ArrayList<String>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(sql + " failed", e);
        }
    }

    /** The one number that a query gives. */
    public long number(String sql) {
        return Long.parseLong(column(sql).get(0));
    }

    /** The number of rows in each table of a schema, by lower-case name. It never waits. */
    public Map<String, Long> rowCounts(String schema) {
        if (kind.isMysql()) {
            return column(
                            "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'")
                    .stream()
                    .filter(table -> table.startsWith(schema + "_"))
                    .collect(Collectors.toMap(
                            table -> table.substring(schema.length() + 1),
                            table -> number("SELECT COUNT(*) FROM " + table),
                            Long::sum,
                            TreeMap::new));
        }
        boolean derby = kind == DatabaseKind.DERBY;
        String tables = derby
                ? "SELECT tablename FROM sys.systables t JOIN sys.sysschemas s ON s.schemaid = t.schemaid"
                        + " WHERE tabletype = 'T' AND LOWER(schemaname) = '" + schema + "'"
                : "SELECT tablename FROM pg_tables WHERE schemaname = '" + schema + "'";
        var counts = new TreeMap<String, Long>();
        for (String table : column(tables)) {
            String count = "SELECT COUNT(*) FROM " + schema + ".\"" + table + "\"" + (derby ? " WITH UR" : "");
            counts.put(table.toLowerCase(Locale.ROOT), number(count));
        }
        return counts;
    }

    /** How many sessions are waiting for a lock of the database. */
    public long lockWaiters() {
        String waits = "_schema.global_status WHERE variable_name = 'INNODB_ROW_LOCK_CURRENT_WAITS'";
        return number(
                switch (kind) {
                    case DERBY -> "SELECT COUNT(*) FROM syscs_diag.lock_table WHERE state = 'WAIT'";
                    case POSTGRESQL ->
                        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
                    case MARIADB -> "SELECT variable_value FROM information" + waits;
                    case MYSQL -> "SELECT variable_value FROM performance" + waits;
                });
    }

    /** On MySQL or MariaDB: ends the other sessions that use a database of this server. */
    public synchronized void endSessionsOn(String name) {
        for (String id : column(
                "SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID() AND db = '" + name + "'")) {
            try (Statement statement = own().createStatement()) {
                statement.execute("KILL " + id);
            } catch (SQLException e) {
                if (e.getErrorCode() != UNKNOWN_SESSION) {
                    throw new IllegalStateException("A session could not be ended", e);
                }
            }
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (own != null) {
                own.close();
            }
        } catch (SQLException e) {
            throw new IllegalStateException("A connection could not be closed", e);
        } finally {
            disposal.run();
        }
    }

    private Connection own() throws SQLException {
        if (own == null) {
            own = connect();
        }
        return own;
    }
}
