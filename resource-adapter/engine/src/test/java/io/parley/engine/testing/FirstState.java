package io.parley.engine.testing;

import java.util.Map;

/** What a broker's tables held at one moment. Going back to it spares a new schema, and Derby its compiling. */
public final class FirstState {
    private final TestDatabase database;
    private final Map<String, Long> counts;

    public FirstState(TestDatabase database) {
        this.database = database;
        counts = database.rowCounts("parley");
        database.execute("CREATE SCHEMA pristine");
        counts.forEach((table, rows) -> {
            if (rows > 0) {
                database.execute(
                        "CREATE TABLE pristine.%1$s AS SELECT * FROM parley.%1$s WITH NO DATA".formatted(table));
                database.execute("INSERT INTO pristine.%1$s SELECT * FROM parley.%1$s".formatted(table));
            }
        });
    }

    public long rows(String table) {
        return counts.get(table);
    }

    /** No engine may be running on the database. */
    public TestDatabase restore() {
        counts.forEach((table, rows) -> {
            database.execute("DELETE FROM parley." + table);
            if (rows > 0) {
                database.execute("INSERT INTO parley.%1$s SELECT * FROM pristine.%1$s".formatted(table));
            }
        });
        return database;
    }
}
