package io.parley.engine.store;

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

    // Running them

    /** Runs the work while no other installer works on the schema, and lets it see all that the last one did. */
    <T> T exclusively(SchemaConnection db, Work<T> work) throws SQLException;

    boolean hasSchema(SchemaConnection db) throws SQLException;

    boolean hasTable(SchemaConnection db, String table) throws SQLException;

    /** Throws if an older server is running, or if the migration is sure to fail. Nothing has been changed yet. */
    void requireMigratable(SchemaConnection db, SchemaScripts migration) throws SQLException;

    /** Whether a statement fails like this when it is run for the second time. */
    boolean isFailureOfRepeat(SQLException failure);

    // For a DBA

    /** The statements that a DBA runs in the installer's place, ending with those grants. */
    List<String> dbaScript(SchemaScripts scripts, List<String> grants);

    /** All that a broker needs of tables that it does not own; nothing if it must own them. */
    List<String> grants(String quotedSchema, String role);
}
