package io.parley.engine.store.derby;

import io.parley.BrokerException;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.schema.OlderServers;
import io.parley.engine.store.schema.SchemaDialect;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.store.views.ViewDialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/** Schemas on embedded Derby, where every other server is an adapter in this JVM, perhaps in another class loader. */
final class DerbySchemas implements SchemaDialect {
    private static final Layout LAYOUT = new Layout(
            List.of("catalog", "dialogs", "transport", "patterns", "servers", "derby", "derby-patterns"),
            List.of("derby-before", "tables", "derby"),
            List.of("derby-views", "views"),
            List.of());

    // An object, routine, primary key or row is there already.
    private static final Set<String> DUPLICATES = Set.of("X0Y32", "X0Y68", "X0Y58", "42Z93", "23505");
    // A table or routine, view, column, index or constraint has gone.
    private static final Set<String> MISSING = Set.of("42Y55", "X0X05", "42X14", "42X65", "42X86");

    private static final String VIEWS_AND_THEIR_USERS = """
            SELECT v.tablename, u.kind, u.name
            FROM sys.systables v JOIN sys.sysschemas s ON s.schemaid = v.schemaid JOIN (
                SELECT providerid, 'view', schemaname || '.' || tablename
                FROM sys.sysdepends JOIN sys.systables t ON t.tableid = dependentid
                JOIN sys.sysschemas s ON s.schemaid = t.schemaid
                UNION SELECT providerid, 'trigger', triggername
                FROM sys.sysdepends JOIN sys.systriggers ON triggerid = dependentid
                UNION SELECT tableid, 'a grant to', grantee FROM sys.systableperms
                UNION SELECT tableid, 'a grant to', grantee FROM sys.syscolperms) u (id, kind, name) ON u.id = v.tableid
            WHERE v.tabletype = 'V' AND s.schemaname = ? ORDER BY 1, 2, 3""";

    private record Use(String view, String kind, String user) {}

    /** The system property that an engine of any release sets while it runs on a schema. */
    static String claim(String databaseName, String schema) {
        return "io.parley.derby.in-use:" + databaseName + ":" + schema;
    }

    @Override
    public Layout layout() {
        return LAYOUT;
    }

    @Override
    public ViewDialect views() {
        return new DerbyViews();
    }

    /** An interned string is one object for all class loaders. */
    @Override
    public <T> T exclusively(DirectConnection db, Work<T> work) throws SQLException {
        synchronized (claim(databaseName(db), db.folded(db.schema())).intern()) {
            return work.run();
        }
    }

    @Override
    public boolean hasSchema(DirectConnection db) throws SQLException {
        return db.exists("SELECT 1 FROM sys.sysschemas WHERE schemaname = ?", db.folded(db.schema()));
    }

    @Override
    public boolean hasTable(DirectConnection db, String table) throws SQLException {
        return db.exists(
                "SELECT 1 FROM sys.systables t JOIN sys.sysschemas s ON s.schemaid = t.schemaid"
                        + " WHERE schemaname = ? AND tablename = ? WITH UR",
                db.folded(db.schema()),
                db.folded(table));
    }

    @Override
    public void requireMigratable(DirectConnection db, SchemaScripts migration) throws SQLException {
        if (System.getProperty(claim(databaseName(db), db.schema())) != null) {
            throw OlderServers.stillRunning(db.schema(), "another adapter in this JVM");
        }
        String schema = db.folded(db.schema());
        String drop = db.folded("DROP VIEW \"" + schema + "\".");
        List<String> dropped = migration.statements().stream()
                .map(db::folded)
                .filter(statement -> statement.startsWith(drop))
                .map(statement -> schema + "." + statement.substring(drop.length()))
                .toList();
        List<String> obstacles = db
                .query(VIEWS_AND_THEIR_USERS, row -> new Use(schema + "." + row.text(), row.text(), row.text()), schema)
                .stream()
                .filter(use -> dropped.contains(use.view) && !dropped.contains(use.user))
                .map(use -> use.kind.strip() + " " + use.user + " depends on " + use.view)
                .toList();
        if (!obstacles.isEmpty()) {
            throw new BrokerException("Schema " + db.schema() + " has not been migrated, because Derby must drop its"
                    + " views to change them, and " + String.join(", ", obstacles)
                    + ". Remove what depends on them, migrate, and then add it again.");
        }
    }

    @Override
    public boolean isFailureOfRepeat(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return DUPLICATES.contains(state) || MISSING.contains(state);
    }

    /** Embedded Derby lets no DBA in while an older server runs. */
    @Override
    public List<String> dbaScript(SchemaScripts scripts, List<String> grants) {
        return scripts.recordedStatements();
    }

    /** The broker compresses its tables, which no grant allows. */
    @Override
    public List<String> grants(SchemaScripts creation, String role) {
        return List.of();
    }

    private static String databaseName(DirectConnection db) throws SQLException {
        return db.query("VALUES SYSCS_UTIL.SYSCS_GET_DATABASE_NAME()", Row::text)
                .get(0);
    }
}
