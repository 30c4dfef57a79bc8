package io.parley.engine.store.derby;

import io.parley.engine.store.Backend;
import io.parley.engine.store.Dialect;
import io.parley.engine.store.Store;
import io.parley.engine.store.jdbc.Misconfiguration;
import io.parley.engine.store.jdbc.SqlFailures.Meaning;
import io.parley.engine.store.schema.SchemaDialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Derby, embedded in this JVM. */
public final class DerbyDialect implements Dialect {
    private static final Pattern HINT = Pattern.compile("/\\*(index=|key=|by |in )(\\w+)\\*/");

    @Override
    public String title() {
        return "Derby";
    }

    @Override
    public String requirement() {
        return "embedded Derby";
    }

    @Override
    public boolean accepts(DatabaseMetaData about) throws SQLException {
        return about.getDatabaseProductName().equals("Apache Derby")
                && about.getDriverName().contains("Embedded");
    }

    @Override
    public Backend backend(Store store) {
        return new DerbyBackend(store);
    }

    /** A database of Derby is no JDBC catalog, and goes by the last part of its path. */
    @Override
    public String databaseName(Connection connection) throws SQLException {
        String[] path = connection.getMetaData().getURL().split("[:/\\\\]+", 0);
        return path[path.length - 1];
    }

    @Override
    public SchemaDialect schemas() {
        return new DerbySchemas();
    }

    @Override
    public String folded(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    @Override
    public String withTypes(String ddl) {
        return ddl.replace("${uuid}", "CHAR(16) FOR BIT DATA")
                .replace("${text}", "CLOB")
                .replace("${bytes}", "BLOB");
    }

    @Override
    public String inSchema(String sql, String schema) {
        return HINT.matcher(Dialect.super.inSchema(sql, schema))
                .replaceAll(hint -> "--DERBY-PROPERTIES " + properties(hint.group(1), folded(hint.group(2))) + "\n");
    }

    private static String properties(String hint, String name) {
        return switch (hint) {
            case "index=" -> "index=" + name;
            case "key=" -> "constraint=" + name + ", joinStrategy=NESTEDLOOP";
            // Else Derby may hash the whole table anew for each row that a subquery is asked about.
            case "by " -> "joinStrategy=NESTEDLOOP";
            default -> "joinOrder=FIXED";
        };
    }

    /** Derby keeps no older versions of a row, so such a query reads what is not committed. */
    @Override
    public String withoutWaiting(String query) {
        return query + " WITH UR";
    }

    @Override
    public Meaning meaning(SQLException failure) {
        return switch (String.valueOf(failure.getSQLState())) {
            case "40XL1" -> Meaning.LOCK_TIMEOUT;
            // Derby has been shut down.
            case "XJ015" -> Meaning.OUTAGE;
            default -> Meaning.UNKNOWN;
        };
    }

    @Override
    public List<Misconfiguration> misconfigurations() {
        return List.of(Misconfiguration.outage(
                "Another process has the Derby database open, and embedded Derby allows only one; stop that"
                        + " process, or use a database that servers can share",
                "XSDB6"));
    }
}
