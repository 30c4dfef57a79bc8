package io.parley.engine.store;

import io.parley.TransientBrokerException;
import io.parley.engine.model.ServerReport;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The servers that may still work on a schema of an older version. They would not notice a migration. */
public final class OlderServers {
    /** On PostgreSQL, gives a row for each server that has lately reported. */
    static final String REPORTS = "SELECT name, seen_at FROM parley.server"
            + " WHERE seen_at > extract(epoch FROM clock_timestamp()) * 1000 - " + ServerReport.SILENCE_MILLIS;

    private static final long PAUSE_MILLIS = 250;

    private record Report(String server, long at) {}

    private final Connection connection;
    private final Database database;
    private final String schema;

    OlderServers(Connection connection, Database database, String schema) {
        this.connection = connection;
        this.database = database;
        this.schema = schema;
    }

    /** The system property that an engine of any release sets while it runs on a schema of embedded Derby. */
    public static String derbyClaim(String databaseName, String schema) {
        return "io.parley.derby.in-use:" + databaseName + ":" + schema;
    }

    /** Throws if one is running. A server that was killed has left its last report, so this waits to see if more come. */
    void requireGone() throws SQLException {
        if (database == Database.DERBY) {
            if (System.getProperty(derbyClaim(derbyName(), schema)) != null) {
                throw stillRunning("another adapter in this JVM");
            }
            return;
        }
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ServerReport.SILENCE_MILLIS);
        Set<Report> first = readReports();
        // After the database's clock has been set back, a report that never changes would stay recent for long.
        for (Set<Report> now = first; !now.isEmpty() && System.nanoTime() - deadline < 0; ) {
            pause();
            now = readReports();
            for (Report report : now) {
                if (!first.contains(report)) {
                    throw stillRunning(report.server);
                }
            }
        }
    }

    private Set<Report> readReports() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(database.inSchema(REPORTS, schema))) {
            Set<Report> reports = new HashSet<>();
            while (rows.next()) {
                reports.add(new Report(rows.getString(1), rows.getLong(2)));
            }
            return reports;
        }
    }

    private String derbyName() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("VALUES SYSCS_UTIL.SYSCS_GET_DATABASE_NAME()")) {
            row.next();
            return row.getString(1);
        }
    }

    private TransientBrokerException stillRunning(String server) {
        return new TransientBrokerException(
                0,
                "Schema " + schema + " cannot be migrated while a server of an older release is running on it ("
                        + server + "); stop all such servers first.",
                null);
    }

    private static void pause() {
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TransientBrokerException(0, "The wait for older servers to stop was interrupted.", e);
        }
    }
}
