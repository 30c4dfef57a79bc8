package io.parley.engine.store.schema;

import io.parley.BrokerException;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.store.Dialect;
import io.parley.engine.store.SupportedDatabase;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.MeteredPool;
import io.parley.engine.store.jdbc.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * Creates, migrates or verifies the schema. It works whether or not DDL commits by itself, and whatever an earlier
 * attempt was killed in the middle of.
 */
public final class SchemaInstaller {
    /** The most that may be done to the schema. */
    public enum Allowed {
        VERIFY,
        CREATE,
        MIGRATE
    }

    private static final int ROWS_PER_PAGE = 10_000;

    private final Connection connection;
    private final Dialect dialect;
    private final DirectConnection db;
    private final int rowsPerPage;

    /** The caller keeps the connection, and closes it. */
    public SchemaInstaller(Connection connection, String schema) throws SQLException {
        this(connection, schema, ROWS_PER_PAGE);
    }

    /** @param rowsPerPage about how many rows a migration changes in one transaction */
    public SchemaInstaller(Connection connection, String schema, int rowsPerPage) throws SQLException {
        this.connection = connection;
        this.dialect = SupportedDatabase.dialectOf(connection);
        this.db = new DirectConnection(connection, dialect, schema);
        this.rowsPerPage = rowsPerPage;
    }

    /** For a starting broker. Returns the dialect of the database that the datasource leads to. */
    public static Dialect install(MeteredPool pool, EngineSettings settings) {
        try (Connection connection = pool.getConnection()) {
            new SchemaInstaller(connection, settings.schema())
                    .install(settings.migrate() ? Allowed.MIGRATE : Allowed.VERIFY, List.of());
            return SupportedDatabase.dialectOf(connection);
        } catch (SQLException e) {
            throw SqlFailures.translate("Schema " + settings.schema() + " could not be set up", e);
        }
    }

    /**
     * Sees to it that the schema is at this release's version, or throws.
     *
     * @param grants statements to run once it is
     * @return the version that it was at; 0 for none
     */
    public int install(Allowed allowed, List<String> grants) throws SQLException {
        connection.setAutoCommit(false);
        int found;
        try {
            dialect.schemas().requireSuitable(db, scriptsFrom(0));
            connection.commit();
            found = db.inTransaction(() -> begin(allowed));
            if (found < SchemaScripts.VERSION) {
                new StepRunner(db, scriptsFrom(found), rowsPerPage).finish();
            }
            db.inTransaction(() -> repair(allowed));
            for (String grant : grants) {
                db.inTransaction(() -> db.execute(grant));
            }
        } catch (SQLException | RuntimeException e) {
            try {
                connection.rollback();
                connection.setAutoCommit(true);
            } catch (SQLException lost) {
                e.addSuppressed(lost);
            }
            throw e;
        }
        connection.setAutoCommit(true);
        return found;
    }

    /** Whether the tables hold a broker. Those that a DBA has made get one when an engine first starts on them. */
    public boolean holdsBroker() throws SQLException {
        return db.exists("SELECT id FROM parley.broker");
    }

    /** Marks the schema as unfinished, unless it is that or up to date. Returns the version that it has reached. */
    private int begin(Allowed allowed) throws SQLException {
        SchemaVersion version = SchemaVersion.read(db);
        requireAllowed(version, allowed);
        if (version.wanted() == SchemaScripts.VERSION) {
            return version.reached();
        }
        SchemaScripts scripts = scriptsFrom(version.reached());
        if (version.reached() > 0) {
            dialect.schemas().requireMigratable(db, scripts);
        }
        // An attempt that was killed here has left any of these.
        if (!dialect.schemas().hasSchema(db)) {
            db.execute(scripts.createSchema());
        }
        if (!db.hasTable("schema_version")) {
            db.execute(scripts.expanded(SchemaVersion.CREATE));
        }
        if (db.hasTable(SchemaProgress.TABLE)) {
            SchemaProgress.discard(db);
        }
        for (String statement : SchemaProgress.CREATE) {
            db.execute(scripts.expanded(statement));
        }
        db.update(SchemaVersion.BEGIN);
        return version.reached();
    }

    /** Returns whether anything was missing. */
    private boolean repair(Allowed allowed) throws SQLException {
        // A server can be set to make other tables than it is asked for.
        dialect.schemas().requireSuitable(db, scriptsFrom(0));
        List<String> repairs = dialect.schemas().repairs(db, scriptsFrom(0));
        if (!repairs.isEmpty() && allowed == Allowed.VERIFY) {
            throw new BrokerException(
                    "Schema " + db.schema() + " lacks its procedures, as after a dump without them, or"
                            + " this user may not execute them; run 'parley schema --migrate --grant-to USER' as its owner.");
        }
        for (String statement : repairs) {
            db.execute(statement);
        }
        return !repairs.isEmpty();
    }

    private void requireAllowed(SchemaVersion version, Allowed allowed) {
        String schema = db.schema();
        if (version.wanted() > SchemaScripts.VERSION) {
            throw new BrokerException("Schema " + schema + " is at version " + version.wanted()
                    + ", and this Parley knows only " + SchemaScripts.VERSION
                    + "; deploy the release that upgraded it, or a later one.");
        }
        if (version.reached() == SchemaScripts.VERSION
                || allowed == Allowed.MIGRATE
                || (allowed == Allowed.CREATE && version.reached() == 0)) {
            return;
        }
        if (version.isUnfinished()) {
            throw new BrokerException("The " + (version.reached() == 0 ? "creation" : "migration") + " of schema "
                    + schema + " has not finished. Unless it is under way, start a server with migrate=true or run"
                    + " 'parley schema --migrate'; either goes on where it stopped.");
        }
        if (version.reached() == 0) {
            throw new BrokerException("This database has no broker in schema " + schema
                    + "; check the names of both. For a new broker, create the tables with 'parley schema --migrate',"
                    + " or run what 'parley schema' prints.");
        }
        throw new BrokerException("Schema " + schema + " is at version " + version.reached() + " and must be at "
                + SchemaScripts.VERSION + " for this release. To migrate it, stop the older servers, and then start"
                + " one with migrate=true or run 'parley schema --migrate'. Until then, use the older release.");
    }

    private SchemaScripts scriptsFrom(int version) {
        return new SchemaScripts(dialect, db.schema(), version);
    }
}
