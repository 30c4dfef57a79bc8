package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.admin.ViewsTest;
import io.parley.engine.model.view.ViewDefinition;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A query that was written for the views of version 1 gets the same from today's. */
class ReleasedViewsTest {
    private static final Set<String> ADDED = Set.of("schedules", "scheduled_messages", "topics", "subscriptions");

    private static final List<String> VIEWS = ViewDefinition.inSql().stream()
            .map(ViewDefinition::name)
            .filter(name -> !ADDED.contains(name))
            .toList();

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void theyKeepTheirColumnsAndTypes(DatabaseKind kind) throws SQLException {
        try (TestDatabase released = Fixture.emptyTables(kind, 1);
                TestDatabase created = kind.newDatabase()) {
            new FutureBroker(created).close();

            assertThat(VIEWS).hasSize(22);
            for (String view : VIEWS) {
                assertThat(columns(created, view))
                        .startsWith(columns(released, view).toArray(String[]::new));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DERBY", "POSTGRESQL"})
    void theyKeepTheirValues(DatabaseKind kind) throws Exception {
        try (TestDatabase database = Fixture.restored(kind, 1)) {
            Map<String, List<Map<String, String>>> before = rows(database);

            new FutureBroker(database).close();

            assertThat(before.get("queue_messages")).isNotEmpty();
            rows(database).forEach((view, rows) -> {
                // A view may have gained columns.
                before.get(view).stream()
                        .limit(1)
                        .forEach(released -> rows.forEach(row -> row.keySet().retainAll(released.keySet())));
                assertThat(rows).as(view).containsExactlyInAnyOrderElementsOf(before.get(view));
            });
        }
    }

    private static Map<String, List<Map<String, String>>> rows(TestDatabase database) throws SQLException {
        Map<String, List<Map<String, String>>> all = new TreeMap<>();
        for (String view : VIEWS) {
            if (!view.startsWith("dm_")) {
                all.put(view, ViewsTest.sql(database, view));
            }
        }
        // Version 1 gave a delayed message the status of one that is ready.
        all.get("queue_messages").forEach(row -> row.replace("status", "2", "1"));
        return all;
    }

    private static List<String> columns(TestDatabase database, String view) throws SQLException {
        List<String> columns = new ArrayList<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            ResultSetMetaData about =
                    statement.executeQuery("SELECT * FROM parley." + view).getMetaData();
            for (int i = 1; i <= about.getColumnCount(); i++) {
                columns.add(view + "." + about.getColumnLabel(i) + " " + about.getColumnTypeName(i) + "("
                        + about.getPrecision(i) + ")");
            }
        }
        return columns;
    }
}
