package io.parley.engine.store.watch;

import io.parley.engine.model.ServerReport;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.RecordColumns;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** One list of a server's report, as rows under the server's id and their position. */
record ReportTable<T extends Record>(
        String name, String columns, RecordColumns<T> mapping, Function<ServerReport, List<T>> list) {
    ReportTable(Class<T> type, Function<ServerReport, List<T>> list, String name, String columns) {
        this(name, columns, new RecordColumns<>(type), list);
    }

    List<T> read(Sql sql, UUID server) {
        return sql.query(
                "SELECT " + columns + " FROM parley." + name + " WHERE server_id = ? ORDER BY item",
                mapping::read,
                server);
    }

    void write(Sql sql, ServerReport report) {
        replace(sql, report.server().id(), list.apply(report));
    }

    /** Writes the rows that differ. */
    void replace(Sql sql, UUID server, List<T> rows) {
        List<T> stored = read(sql, server);
        for (int item = 0; item < Math.max(stored.size(), rows.size()); item++) {
            if (item < stored.size() && item < rows.size() && stored.get(item).equals(rows.get(item))) {
                continue;
            }
            if (item < stored.size()) {
                sql.write("DELETE FROM parley." + name + " WHERE server_id = ? AND item = ?", server, item);
            }
            if (item < rows.size()) {
                sql.insert(
                        "parley." + name,
                        "server_id, item, " + columns,
                        Columns.joined(new Object[] {server, item}, mapping.values(rows.get(item))));
            }
        }
    }
}
