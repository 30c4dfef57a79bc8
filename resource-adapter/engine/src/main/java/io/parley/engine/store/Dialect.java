package io.parley.engine.store;

import io.parley.engine.store.jdbc.Misconfiguration;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.schema.SchemaDialect;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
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
    default String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    default String quoted(String name) {
        return '"' + folded(name) + '"';
    }

    /** Turns {@link Sql} into this database's, with the configured schema in the place of {@code parley}. */
    default String inSchema(String sql, String schema) {
        return sql.replaceAll("\\bparley\\.(?=[a-z_])", quoted(schema) + ".");
    }

    /** Puts column types in the place of {@code ${uuid}}, {@code ${text}} and {@code ${bytes}}. */
    String withTypes(String ddl);

    // Statements

    /** What the driver takes for a column of type {@code ${uuid}}: its 16 bytes, unless there is such a type. */
    default Object bindable(UUID id) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    default @Nullable UUID readUuid(ResultSet rows, int column) throws SQLException {
        byte[] bytes = rows.getBytes(column);
        if (bytes == null) {
            return null;
        }
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong());
    }

    /** The query in a form that waits for no other transaction. */
    default String withoutWaiting(String query) {
        return query;
    }

    /** Whether the driver takes statements that are joined by semicolons, and gives one result for each. */
    default boolean sharesRoundTrips() {
        return false;
    }

    // Failures. Each dialect is asked about each, since an application's exception does not say where it comes from.

    /** What a failure means, if it has a code of this database's own. */
    SqlFailures.Meaning meaning(SQLException failure);

    List<Misconfiguration> misconfigurations();
}
