package io.parley.it.app;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/**
 * The application's own table, written by JDBC in the caller's transaction. No key forbids a repeat, so one shows. All
 * test classes share it, so each needs topics of its own.
 */
public final class Ledger {
    private static volatile String product;

    private Ledger() {}

    public static void write(String topic, String entry) {
        query("INSERT INTO ledger (topic, entry) VALUES (?, ?)", topic, entry);
        if (isDerby()) {
            Completions.watch(topic, entry);
        }
    }

    /** In the order of writing. On Derby this waits for every open transaction that has written to the ledger. */
    public static List<String> entries(String topic) {
        List<String> entries = query("SELECT entry FROM ledger WHERE topic = ? ORDER BY id", topic);
        Completions.await(topic, entries);
        return entries;
    }

    public static boolean isDerby() {
        return product().contains("Derby");
    }

    public static boolean isPostgres() {
        return product().equals("PostgreSQL");
    }

    public static boolean isMariadb() {
        return product().equals("MariaDB");
    }

    /** Or MariaDB. */
    public static boolean isMysql() {
        return !isDerby() && !isPostgres();
    }

    /** One of the broker's tables or views. */
    public static String ofBroker(String table) {
        return (isMysql() ? "parley_" : "parley.") + table;
    }

    /** A column that numbers its table's rows. */
    public static String identity(String column) {
        return column + " BIGINT " + (isMysql() ? "AUTO_INCREMENT" : "GENERATED ALWAYS AS IDENTITY") + " PRIMARY KEY";
    }

    private static String product() {
        if (product == null) {
            try (Connection db = connect()) {
                product = db.getMetaData().getDatabaseProductName();
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
        return product;
    }

    /** Runs any statement, and returns its first column if it has one. */
    public static List<String> query(String sql, String... values) {
        try (Connection db = connect();
                PreparedStatement statement = db.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            var column = new ArrayList<String>();
            if (statement.execute()) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        column.add(rows.getString(1));
                    }
                }
            }
            return column;
        } catch (SQLException e) {
            throw new IllegalStateException(sql + " failed", e);
        }
    }

    public static Connection connect() throws SQLException {
        return ServerTransactions.<DataSource>lookUp("java:/jdbc/parley").getConnection();
    }

    /** Creates the table when the first application starts. */
    @WebListener
    public static class Creation implements ServletContextListener {
        @Override
        public void contextInitialized(ServletContextEvent event) {
            String find = isDerby()
                    ? "SELECT 1 FROM sys.systables WHERE tablename = 'LEDGER'"
                    : isMysql() ? "SHOW TABLES LIKE 'ledger'" : "SELECT 1 FROM pg_tables WHERE tablename = 'ledger'";
            if (query(find).isEmpty()) {
                query("CREATE TABLE ledger (" + identity("id") + ", topic VARCHAR(100), entry VARCHAR(1000))");
            }
        }
    }
}
