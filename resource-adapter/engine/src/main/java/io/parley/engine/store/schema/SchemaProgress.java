package io.parley.engine.store.schema;

import io.parley.engine.store.jdbc.DirectConnection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one row of {@code schema_progress}, a table that exists only while there are steps to take.
 *
 * @param done the number of steps that have been taken
 * @param checksum of those steps, since another build may have other steps under the same numbers
 * @param begun whether the next step may have taken effect. It is written before the step and in its transaction, so
 *     it outlasts a kill only where the step has been committed by itself.
 * @param lastHandle where the last page of the next step ended, if one has been done
 */
record SchemaProgress(
        int done, int checksum, boolean begun, @Nullable UUID lastHandle) {
    static final String TABLE = "schema_progress";
    static final String DROP = "DROP TABLE parley.schema_progress";
    static final List<String> CREATE = List.of(
            "CREATE TABLE parley.schema_progress (done INTEGER NOT NULL PRIMARY KEY, checksum INTEGER NOT NULL,"
                    + " begun BOOLEAN NOT NULL, last_handle ${uuid})",
            "INSERT INTO parley.schema_progress VALUES (0, " + checksum(List.of()) + ", false, NULL)");

    private static final String READ = "SELECT done, checksum, begun, last_handle FROM parley.schema_progress";

    static SchemaProgress read(DirectConnection db) throws SQLException {
        return db.query(READ, row -> new SchemaProgress(row.integer(), row.integer(), row.flag(), row.uuidOrNull()))
                .get(0);
    }

    /** Drops the table. Reading it first makes sure that it is not somebody else's of the same name. */
    static void discard(DirectConnection db) throws SQLException {
        db.exists(READ);
        db.update(DROP);
    }

    /** The statement with which a DBA's script says that it begins the step after these. */
    static String beginningAfter(List<SchemaStep> taken) {
        return "UPDATE parley.schema_progress SET done = " + taken.size() + ", checksum = " + checksum(taken)
                + ", begun = true";
    }

    boolean belongsTo(List<SchemaStep> steps) {
        return done <= steps.size() && checksum == checksum(steps.subList(0, done));
    }

    int recordBegun(DirectConnection db, boolean isBegun) throws SQLException {
        return db.update("UPDATE parley.schema_progress SET begun = ? WHERE done = ?", isBegun, done);
    }

    void recordPage(DirectConnection db, UUID last) throws SQLException {
        db.update("UPDATE parley.schema_progress SET last_handle = ? WHERE done = ?", last, done);
    }

    void recordStep(DirectConnection db, List<SchemaStep> steps) throws SQLException {
        db.update(
                "UPDATE parley.schema_progress SET done = ?, checksum = ?, begun = false, last_handle = NULL"
                        + " WHERE done = ?",
                done + 1,
                checksum(steps.subList(0, done + 1)),
                done);
    }

    // The hash codes of lists and strings are specified, so every JVM gives the same.
    private static int checksum(List<SchemaStep> steps) {
        return steps.stream().map(SchemaStep::text).toList().hashCode();
    }
}
