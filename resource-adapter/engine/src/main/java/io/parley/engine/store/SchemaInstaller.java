package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.Log;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import javax.sql.DataSource;

/** Creates, upgrades or verifies the schema, in one transaction of its own. */
final class SchemaInstaller {
    private static final Set<String> DERBY_NO_SUCH_TABLE_OR_SCHEMA = Set.of("42X05", "42Y07");

    private final Connection connection;
    private final Database database;
    private final String schema;

    private SchemaInstaller(Connection connection, Database database, String schema) {
        this.connection = connection;
        this.database = database;
        this.schema = schema;
    }

    /** Returns the kind of database that the datasource leads to. */
    static Database install(DataSource dataSource, EngineSettings settings) {
        try (Connection connection = dataSource.getConnection()) {
            var installer = new SchemaInstaller(connection, Database.of(connection), settings.schema());
            connection.setAutoCommit(false);
            try {
                installer.bringUpToDate(settings.migrate());
                connection.commit();
            } finally {
                connection.rollback();
                connection.setAutoCommit(true);
            }
            return installer.database;
        } catch (SQLException e) {
            throw SqlFailures.translate("Schema " + settings.schema() + " could not be set up", e);
        }
    }

    private void bringUpToDate(boolean migrate) throws SQLException {
        if (database == Database.POSTGRES) {
            // Servers may start together. Each must see what the one before it has done.
            execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            execute("SELECT pg_advisory_xact_lock(hashtextextended('" + schema + " schema', 0))");
        }
        int version = version();
        if (version > SchemaScripts.VERSION) {
            throw new BrokerException("Schema " + schema + " is at version " + version + ", and this Parley knows only "
                    + SchemaScripts.VERSION + "; deploy the release that upgraded it, or a later one.");
        }
        if (version == SchemaScripts.VERSION) {
            return;
        }
        if (!migrate) {
            throw new BrokerException("Schema " + schema + " is at version " + version + " and must be at "
                    + SchemaScripts.VERSION + "; run what 'parley schema' prints, or set migrate to true.");
        }
        if (!schemaExists()) {
            execute(SchemaScripts.createSchema(database, schema));
        }
        for (String statement : SchemaScripts.statements(database, schema, version)) {
            execute(statement);
        }
        Log.SCHEMA_MIGRATED.log(schema, SchemaScripts.VERSION);
    }

    private int version() throws SQLException {
        // On PostgreSQL a failed query would end the transaction. On Derby it is much quicker than the metadata.
        if (database == Database.POSTGRES) {
            String name = database.folded(schema);
            try (ResultSet tables = connection.getMetaData().getTables(null, name, "schema_version", null)) {
                if (!hasRow(tables, name)) {
                    return 0;
                }
            }
        }
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        database.inSchema("SELECT MAX(version) FROM parley.schema_version", schema))) {
            return row.next() ? row.getInt(1) : 0;
        } catch (SQLException e) {
            if (DERBY_NO_SUCH_TABLE_OR_SCHEMA.contains(String.valueOf(e.getSQLState()))) {
                return 0;
            }
            throw e;
        }
    }

    private boolean schemaExists() throws SQLException {
        try (ResultSet schemas = connection.getMetaData().getSchemas()) {
            return hasRow(schemas, database.folded(schema));
        }
    }

    // Metadata takes patterns, in which an underscore matches anything.
    private static boolean hasRow(ResultSet rows, String schemaName) throws SQLException {
        while (rows.next()) {
            if (schemaName.equals(rows.getString("TABLE_SCHEM"))) {
                return true;
            }
        }
        return false;
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
