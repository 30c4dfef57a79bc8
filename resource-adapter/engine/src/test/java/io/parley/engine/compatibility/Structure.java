package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** What the database's catalog says of the broker's schema, a line for each thing. The order of columns counts. */
record Structure(List<String> lines) {
    private static final List<String> POSTGRES = List.of(
            """
            SELECT 'relation', relname, relkind, relpersistence, relreplident,
                   ARRAY(SELECT unnest(reloptions) ORDER BY 1)
            FROM pg_class WHERE relnamespace = to_regnamespace('parley')""",
            """
            SELECT 'column', relname, rank() OVER (PARTITION BY attrelid ORDER BY attnum), attname,
                   format_type(atttypid, atttypmod), attnotnull, attidentity, attstorage, pg_get_expr(adbin, adrelid)
            FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
            LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
            WHERE relnamespace = to_regnamespace('parley') AND attnum > 0 AND NOT attisdropped AND relkind <> 'i'""",
            """
            SELECT 'constraint', conrelid::regclass, conname, pg_get_constraintdef(oid)
            FROM pg_constraint WHERE connamespace = to_regnamespace('parley')""",
            "SELECT 'index', indexdef FROM pg_indexes WHERE schemaname = 'parley'",
            """
            SELECT 'sequence', sequencename, data_type, start_value, increment_by, cache_size
            FROM pg_sequences WHERE schemaname = 'parley'""",
            "SELECT 'view', viewname, definition FROM pg_views WHERE schemaname = 'parley'",
            "SELECT 'routine', pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = to_regnamespace('parley')");

    private static final String OURS = "schemaid = (SELECT schemaid FROM sys.sysschemas WHERE schemaname = 'PARLEY')";
    private static final List<String> DERBY = List.of(
            "SELECT 'relation', tablename, tabletype, lockgranularity FROM sys.systables t WHERE t." + OURS,
            """
            SELECT 'column', tablename, columnnumber, columnname, columndatatype, columndefault, autoincrementinc
            FROM sys.systables t JOIN sys.syscolumns ON referenceid = tableid WHERE t.""" + OURS,
            """
            SELECT 'constraint', tablename, constraintname, c.type, k.checkdefinition
            FROM sys.systables t JOIN sys.sysconstraints c ON c.tableid = t.tableid
            LEFT JOIN sys.syschecks k ON k.constraintid = c.constraintid WHERE t.""" + OURS,
            """
            SELECT 'index', tablename, conglomeratename, descriptor
            FROM sys.systables t JOIN sys.sysconglomerates c ON c.tableid = t.tableid WHERE isindex AND t.""" + OURS,
            """
            SELECT 'view', tablename, viewdefinition
            FROM sys.systables t JOIN sys.sysviews v ON v.tableid = t.tableid WHERE t.""" + OURS,
            "SELECT 'routine', alias, javaclassname, aliasinfo FROM sys.sysaliases a WHERE a." + OURS);

    private static final List<String> MYSQL = Stream.of(
                    "'relation', table_name, table_type, engine FROM information_schema.tables WHERE table_schema",
                    "'column', table_name, ordinal_position, column_name, column_type, is_nullable, column_default, collation_name, extra"
                            + " FROM information_schema.columns WHERE table_schema",
                    "'constraint', table_name, constraint_name, constraint_type FROM information_schema.table_constraints WHERE table_schema",
                    "'index', table_name, index_name, seq_in_index, column_name FROM information_schema.statistics WHERE table_schema",
                    "'view', table_name, REPLACE(view_definition, table_schema, '') FROM information_schema.views WHERE table_schema",
                    "'routine', routine_name, routine_definition FROM information_schema.routines WHERE routine_schema")
            .map(query -> "SELECT " + query + " = DATABASE()")
            .toList();

    private static final String NAME_MADE_UP_BY_DERBY = "SQL\\d+-[-0-9a-f]+";

    private static final Map<DatabaseKind, Structure> NEW = new EnumMap<>(DatabaseKind.class);

    static synchronized Structure ofNewSchema(DatabaseKind kind) throws SQLException {
        if (!NEW.containsKey(kind)) {
            try (TestDatabase created = kind.newDatabase()) {
                Fixture.install(created);
                NEW.put(kind, of(created));
            }
        }
        return NEW.get(kind);
    }

    static Structure of(TestDatabase database) {
        List<String> lines = new ArrayList<>();
        for (String query : queries(database.kind())) {
            rows(database, query).forEach(row -> lines.add(row.replaceAll(NAME_MADE_UP_BY_DERBY, "unnamed")));
        }
        return new Structure(lines);
    }

    private static List<String> queries(DatabaseKind kind) {
        return kind.isMysql() ? MYSQL : kind == DatabaseKind.DERBY ? DERBY : POSTGRES;
    }

    /** Each row of a query as one line. */
    static List<String> rows(TestDatabase database, String query) {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(database.kind().sql(query))) {
            List<String> rows = new ArrayList<>();
            while (row.next()) {
                var line = new StringJoiner(" | ");
                for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                    line.add(row.getString(column));
                }
                rows.add(line.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(query + " failed", e);
        }
    }

    void assertSameAs(Structure expected) {
        assertThat(expected.lines.stream().map(line -> line.substring(0, line.indexOf(' '))))
                .contains("relation", "column", "constraint", "index", "view", "routine");
        assertThat(without(expected))
                .as("instead of %s", expected.without(this))
                .isEmpty();
        assertThat(expected.without(this)).as("missing").isEmpty();
    }

    /** Leaves out the tables in which the installer keeps its own records. */
    void assertSameApartFromBookkeeping(Structure expected) {
        assertThat(Stream.concat(without(expected).stream(), expected.without(this).stream()))
                .allMatch(line -> line.matches("(?is).*schema_(version|progress).*"));
    }

    private List<String> without(Structure other) {
        List<String> rest = new ArrayList<>(lines);
        other.lines.forEach(rest::remove);
        return rest;
    }
}
