package io.parley.engine.store.schema;

import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.views.ViewDialect;
import java.sql.SQLException;
import java.util.List;

/** What creating and migrating the schema need to know of one kind of database. It has no state. */
public interface SchemaDialect {
    /**
     * The names of the scripts, each list in the order that it runs in.
     *
     * @param tables under {@code schema/}: make today's tables in an empty schema
     * @param migration under {@code migration/}: drop the views, functions and types of version 1, and turn its tables
     *     into today's
     * @param definitions under {@code schema/}: make the functions, types and inner views, after either of those
     * @param afterMigration under {@code migration/}: drop what only the migration needed
     */
    record Layout(List<String> tables, List<String> migration, List<String> definitions, List<String> afterMigration) {}

    /** One transaction, which commits or rolls back before it returns. */
    interface Work<T> {
        T run() throws SQLException;
    }

    // The scripts

    Layout layout();

    ViewDialect views();

    /** Whether the broker's schema is one of the database's, and not a prefix to its tables' names. */
    default boolean hasSchemas() {
        return true;
    }

    // Running them

    /** Runs the work while no other installer works on the schema, and lets it see all that the last one did. */
    <T> T exclusively(DirectConnection db, Work<T> work) throws SQLException;

    /** Throws if the database, or the broker's tables in it, cannot keep the broker's promises. */
    default void requireSuitable(DirectConnection db, SchemaScripts creation) throws SQLException {}

    /** Whether that schema is there. A prefix needs nothing. */
    default boolean hasSchema(DirectConnection db) throws SQLException {
        return true;
    }

    boolean hasTable(DirectConnection db, String table) throws SQLException;

    /** Throws if an older server is running, or if the migration is sure to fail. Nothing has been changed yet. */
    default void requireMigratable(DirectConnection db, SchemaScripts migration) throws SQLException {}

    /** The statements that put back, in a finished schema, what the database's dumps can leave out. */
    default List<String> repairs(DirectConnection db, SchemaScripts creation) throws SQLException {
        return List.of();
    }

    /** Whether a statement fails like this when it is run for the second time. */
    boolean isFailureOfRepeat(SQLException failure);

    // For a DBA

    /** The statements that a DBA runs in the installer's place, ending with those grants. */
    List<String> dbaScript(SchemaScripts scripts, List<String> grants);

    /** All that a broker needs of tables that it does not own; nothing if it must own them. */
    List<String> grants(SchemaScripts creation, String role);
}
