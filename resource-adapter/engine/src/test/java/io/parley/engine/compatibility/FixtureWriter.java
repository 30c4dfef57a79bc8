package io.parley.engine.compatibility;

import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import jakarta.json.Json;
import jakarta.json.JsonArrayBuilder;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;

/**
 * Writes the fixtures of the newest schema version, and no others. Its name keeps it out of the build; run it with
 * {@code -Dtest=FixtureWriter}, and only while that version is unreleased.
 */
class FixtureWriter {
    @ParameterizedTest
    @OnEachDatabase
    void write(DatabaseKind kind) throws Exception {
        try (TestDatabase database = kind.newDatabase()) {
            try (var broker = new FutureBroker(database)) {
                UnfinishedWork.begin(broker);
            }
            new Fixture(kind, Fixture.scripts(kind, 0).statements(), content(database)).write(SchemaScripts.VERSION);
        }
        new SchemaFixtureTest().theWorkOfEachVersionIsFinished(kind, SchemaScripts.VERSION);
    }

    private static List<String> content(TestDatabase database) throws IOException, SQLException {
        List<String> content = new ArrayList<>();
        for (var table : database.rowCounts("parley").entrySet()) {
            if (table.getValue() > 0) {
                // The scripts put rows in some tables themselves.
                content.add("DELETE FROM parley." + table.getKey());
                content.add(rows(database, "parley." + table.getKey()));
            }
        }
        if (database.kind() == DatabaseKind.POSTGRESQL) {
            content.addAll(database.column("""
                    SELECT format('SELECT setval(%L, %s)', schemaname || '.' || sequencename, last_value)
                    FROM pg_sequences WHERE schemaname = 'parley' AND last_value IS NOT NULL ORDER BY 1"""));
        }
        return content;
    }

    /** An identity column is left to number the rows again, in the order that they are stored in. */
    private static String rows(TestDatabase database, String table) throws IOException, SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(database.kind().sql("SELECT * FROM " + table))) {
            ResultSetMetaData about = row.getMetaData();
            Map<Integer, String> columns = new TreeMap<>();
            for (int column = 1; column <= about.getColumnCount(); column++) {
                if (!about.isAutoIncrement(column)) {
                    columns.put(column, about.getColumnName(column).toLowerCase(Locale.ROOT));
                }
            }
            var text = new StringJoiner("\n");
            text.add("INSERT INTO " + table + " (" + String.join(", ", columns.values()) + ") VALUES ("
                    + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")");
            while (row.next()) {
                JsonArrayBuilder cells = Json.createArrayBuilder();
                for (int column : columns.keySet()) {
                    cells.add(FixtureValues.read(row, column));
                }
                text.add(cells.build().toString());
            }
            return text.toString();
        }
    }
}
