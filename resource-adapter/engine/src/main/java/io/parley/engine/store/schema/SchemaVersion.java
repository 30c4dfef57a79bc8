package io.parley.engine.store.schema;

import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.Row;
import java.sql.SQLException;
import java.util.List;

/**
 * What the table {@code schema_version} says. While a schema is on its way to a version, the table holds that number
 * plus 1000. Every older release takes the highest number for the version, and so refuses such a schema.
 *
 * @param reached the last version that the schema was brought to; 0 for none
 * @param wanted the version that it is on its way to; the same if it is on no way
 */
record SchemaVersion(int reached, int wanted) {
    private static final int UNFINISHED = 1000;

    static final String CREATE = "CREATE TABLE parley.schema_version (version INTEGER NOT NULL PRIMARY KEY)";
    static final String BEGIN =
            "INSERT INTO parley.schema_version VALUES (" + (UNFINISHED + SchemaScripts.VERSION) + ")";
    static final String FINISH = "UPDATE parley.schema_version SET version = " + SchemaScripts.VERSION
            + " WHERE version = " + (UNFINISHED + SchemaScripts.VERSION);

    static SchemaVersion read(DirectConnection db) throws SQLException {
        List<Integer> numbers = db.hasTable("schema_version")
                ? db.query("SELECT version FROM parley.schema_version", Row::integer)
                : List.of();
        return new SchemaVersion(
                numbers.stream().filter(number -> number < UNFINISHED).reduce(0, Math::max),
                numbers.stream().map(number -> number % UNFINISHED).reduce(0, Math::max));
    }

    boolean isUnfinished() {
        return wanted > reached;
    }
}
