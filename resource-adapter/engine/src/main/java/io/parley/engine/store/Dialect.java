package io.parley.engine.store;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one kind of database before the schema exists. It has no state; what a running broker needs is in
 * its {@link Backend}.
 */
public interface Dialect {
    /** The product's name. */
    String title();

    /** The versions and drivers that it {@linkplain #accepts accepts}, for people to read. */
    String requirement();

    boolean accepts(DatabaseMetaData about) throws SQLException;

    /** A backend that has not been started. */
    Backend backend(Store store);

    SchemaDialect schemas();

    // Names and types

    /** The name of the database that is connected, as ALTER DATABASE may give it. */
    default String databaseName(Connection connection) throws SQLException {
        return connection.getCatalog();
    }

    /** A plain name as the database's catalog spells it. */
    String folded(String name);

    default String quoted(String name) {
        return '"' + folded(name) + '"';
    }

    /** Puts the configured schema in the place of {@code parley}. */
    default String inSchema(String sql, String schema) {
        return sql.replaceAll("\\bparley\\.(?=[a-z_])", quoted(schema) + ".");
    }

    /** Puts column types in the place of {@code ${uuid}}, {@code ${text}} and {@code ${bytes}}. */
    String withTypes(String ddl);

    // Statements

    /** What the driver takes for a column of type {@code ${uuid}}. */
    Object bindable(UUID id);

    @Nullable
    UUID readUuid(ResultSet rows, int column) throws SQLException;

    /** The query in a form that waits for no other transaction. */
    default String withoutWaiting(String query) {
        return query;
    }

    /** Whether the driver takes statements that are joined by semicolons, and gives one result for each. */
    boolean sharesRoundTrips();

    // Failures. Each dialect is asked about each, since an application's exception does not say where it comes from.

    /** What a failure means, if it has a code of this database's own. */
    SqlFailures.Meaning meaning(SQLException failure);

    List<Misconfiguration> misconfigurations();
}
