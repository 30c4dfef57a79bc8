package io.parley.engine.transport;

import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import java.util.List;
import java.util.Map;

/** What a broker's tables held at one moment. Going back to it is what a lagging standby or a restore does. */
final class Backup implements AutoCloseable {
    private final Node node;
    private final TestDatabase database;
    private final String schema = PostgresCluster.uniqueName();
    private final Map<String, Long> counts;

    Backup(Node node) {
        this.node = node;
        database = node.platform.database();
        node.close();
        counts = database.rowCounts("parley");
        database.execute("CREATE SCHEMA " + schema);
        for (String table : saved()) {
            database.execute("CREATE TABLE %s.%s AS SELECT * FROM parley.%2$s WITH NO DATA".formatted(schema, table));
            database.execute("INSERT INTO %s.%s SELECT * FROM parley.%2$s".formatted(schema, table));
        }
        node.start();
        node.listening();
    }

    void restore() {
        node.close();
        counts.keySet().forEach(table -> database.execute("DELETE FROM parley." + table));
        saved().forEach(table ->
                database.execute("INSERT INTO parley.%2$s SELECT * FROM %1$s.%2$s".formatted(schema, table)));
        node.start();
        node.listening();
    }

    @Override
    public void close() {
        saved().forEach(table -> database.execute("DROP TABLE " + schema + "." + table));
        database.execute("DROP SCHEMA " + schema + " RESTRICT");
    }

    private List<String> saved() {
        return counts.keySet().stream().filter(table -> counts.get(table) > 0).toList();
    }
}
