package io.parley.engine.testing;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** What a broker's tables held at one moment. Going back to it spares a new schema, and Derby its compiling. */
public final class FirstState {
    private static final AtomicInteger MADE = new AtomicInteger();

    private final TestDatabase database;
    private final Map<String, Long> counts;
    private final String copy;

    public FirstState(TestDatabase database) {
        this.database = database;
        // PostgreSQL would put a table without a schema in the one that has the user's name, which is the broker's.
        copy = (database.kind() == DatabaseKind.POSTGRESQL ? "public.copy" : "copy") + MADE.incrementAndGet() + "_";
        counts = database.rowCounts("parley");
        String empty = database.kind().isMysql() ? "LIMIT 0" : "WITH NO DATA";
        for (String table : filled()) {
            database.execute("CREATE TABLE %s%s AS SELECT * FROM parley.%2$s %s".formatted(copy, table, empty));
            database.execute("INSERT INTO %s%s SELECT * FROM parley.%2$s".formatted(copy, table));
        }
    }

    public long rows(String table) {
        return counts.get(table);
    }

    /** No engine may be running on the database. */
    public TestDatabase restore() {
        counts.keySet().forEach(table -> database.execute("DELETE FROM parley." + table));
        filled().forEach(table ->
                database.execute("INSERT INTO parley.%2$s SELECT * FROM %1$s%2$s".formatted(copy, table)));
        return database;
    }

    public void discard() {
        filled().forEach(table -> database.execute("DROP TABLE " + copy + table));
    }

    private List<String> filled() {
        return counts.keySet().stream().filter(table -> counts.get(table) > 0).toList();
    }
}
