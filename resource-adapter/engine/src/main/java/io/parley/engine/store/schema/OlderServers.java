package io.parley.engine.store.schema;

import io.parley.TransientBrokerException;
import io.parley.engine.model.ServerReport;
import io.parley.engine.store.jdbc.DirectConnection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The servers that may still work on a schema of an older version. They would not notice a migration. */
public final class OlderServers {
    private static final long PAUSE_MILLIS = 250;

    private record Report(String server, long at) {}

    private OlderServers() {}

    /**
     * Throws if one is reporting. A server that was killed has left its last report, so this waits to see if more come.
     *
     * @param recentReports gives the name of each server that has lately reported, and the time
     */
    public static void requireSilent(DirectConnection db, String recentReports) throws SQLException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ServerReport.SILENCE_MILLIS);
        List<Report> first = read(db, recentReports);
        // After the database's clock has been set back, a report that never changes would stay recent for long.
        for (List<Report> now = first; !now.isEmpty() && System.nanoTime() - deadline < 0; ) {
            pause();
            now = read(db, recentReports);
            for (Report report : now) {
                if (!first.contains(report)) {
                    throw stillRunning(db.schema(), report.server);
                }
            }
        }
    }

    public static TransientBrokerException stillRunning(String schema, String server) {
        return new TransientBrokerException(
                0,
                "Schema " + schema + " cannot be migrated while a server of an older release is running on it ("
                        + server + "); stop all such servers first.",
                null);
    }

    private static List<Report> read(DirectConnection db, String query) throws SQLException {
        return db.query(query, row -> new Report(row.text(), row.number()));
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
