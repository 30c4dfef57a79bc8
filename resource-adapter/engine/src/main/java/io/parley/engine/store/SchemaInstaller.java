package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.Log;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;

/** Creates, migrates or verifies the schema, in one transaction of its own. */
public final class SchemaInstaller {
    /** The most that may be done to the schema. */
    public enum Allowed {
        VERIFY,
        CREATE,
        MIGRATE
    }

    private static final Set<String> DERBY_NO_SUCH_TABLE_OR_SCHEMA = Set.of("42X05", "42Y07");

    private final Connection connection;
    private final Database database;
    private final String schema;

    /** The caller keeps the connection, and closes it. */
    public SchemaInstaller(Connection connection, String schema) throws SQLException {
        this.connection = connection;
        this.database = Database.of(connection);
        this.schema = schema;
    }

    /** For a starting broker. Returns the kind of database that the datasource leads to. */
    static Database install(DataSource dataSource, EngineSettings settings) {
        try (Connection connection = dataSource.getConnection()) {
            var installer = new SchemaInstaller(connection, settings.schema());
            installer.install(settings.migrate() ? Allowed.MIGRATE : Allowed.VERIFY, List.of());
            return installer.database;
        } catch (SQLException e) {
            throw SqlFailures.translate("Schema " + settings.schema() + " could not be set up", e);
        }
    }

    /**
     * Sees to it that the schema is at this release's version, or throws.
     *
     * @param grants statements that are to commit together with the tables
     * @return the version that it was at; 0 for none
     */
    public int install(Allowed allowed, List<String> grants) throws SQLException {
        connection.setAutoCommit(false);
        try {
            int found = bringUpToDate(allowed);
            for (String grant : grants) {
                execute(grant);
            }
            connection.commit();
            return found;
        } finally {
            connection.rollback();
            connection.setAutoCommit(true);
        }
    }

    /** Whether the tables hold a broker. Those that a DBA has made get one when an engine first starts on them. */
    public boolean holdsBroker() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(database.inSchema("SELECT id FROM parley.broker", schema))) {
            return row.next();
        }
    }

    /** On PostgreSQL, keeps others from installing the schema until the transaction ends. */
    static String lock(String schema) {
        return "SELECT pg_advisory_xact_lock(hashtextextended('" + schema + " schema', 0))";
    }

    private int bringUpToDate(Allowed allowed) throws SQLException {
        if (database == Database.POSTGRES) {
            // Servers may start together. Each must see what the one before it has done.
            execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            execute(lock(schema));
        }
        int version = version();
        if (version == SchemaScripts.VERSION) {
            return version;
        }
        requireAllowed(version, allowed);
        if (version > 0) {
            new OlderServers(connection, database, schema).requireGone();
        } else if (!schemaExists()) {
            execute(SchemaScripts.createSchema(database, schema));
        }
        for (String statement : SchemaScripts.statements(database, schema, version)) {
            execute(statement);
        }
        Log.SCHEMA_MIGRATED.log(schema, SchemaScripts.VERSION);
        return version;
    }

    private void requireAllowed(int version, Allowed allowed) {
        if (version > SchemaScripts.VERSION) {
            throw new BrokerException("Schema " + schema + " is at version " + version + ", and this Parley knows only "
                    + SchemaScripts.VERSION + "; deploy the release that upgraded it, or a later one.");
        }
        if (version == 0 && allowed == Allowed.VERIFY) {
            throw new BrokerException("This database has no broker in schema " + schema
                    + "; check the names of both. For a new broker, create the tables with 'parley schema --migrate',"
                    + " or run what 'parley schema' prints.");
        }
        if (version > 0 && allowed != Allowed.MIGRATE) {
            throw new BrokerException("Schema " + schema + " is at version " + version + " and must be at "
                    + SchemaScripts.VERSION + " for this release. To migrate it, stop the older servers, and then start"
                    + " one with migrate=true or run 'parley schema --migrate'. Until then, use the older release.");
        }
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
