package io.parley.engine.store.mysql;

import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.schema.SchemaDialect;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.store.views.ViewDialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Schemas on MySQL and MariaDB, where each DDL statement commits. */
record MysqlSchemas(MysqlDialect dialect) implements SchemaDialect {
    /** A table or view, column, index, row or procedure is there already. */
    private static final Set<Integer> DUPLICATES = Set.of(1050, 1060, 1061, 1062, 1304);

    private static final Pattern CREATION = Pattern.compile("(?s)CREATE (TABLE|VIEW|PROCEDURE) `(\\w+)`.*");
    private static final String LOCK = "CONCAT('parley ', SHA2(CONCAT_WS('.', DATABASE(), ?), 224))";

    @Override
    public Layout layout() {
        List<String> tables = List.of("catalog", "dialogs", "transport", "patterns", "servers", "notices", "mysql");
        return new Layout(tables, List.of(), List.of("mysql-procedures", "mysql-leases", "views"), List.of());
    }

    @Override
    public ViewDialect views() {
        return new MysqlViews(dialect.equals(MysqlDialect.MARIADB));
    }

    @Override
    public boolean hasSchemas() {
        return false;
    }

    /** The lock is the session's, so it outlasts the commits of DDL, and a killed client's last statement. */
    @Override
    public <T> T exclusively(DirectConnection db, Work<T> work) throws SQLException {
        if (!db.exists("SELECT 1 FROM DUAL WHERE GET_LOCK(" + LOCK + ", 86400)", db.schema())) {
            throw SqlFailures.lockTimeout(null);
        }
        DirectConnection.Cleanup release = () -> db.exists("SELECT RELEASE_LOCK(" + LOCK + ")", db.schema());
        try (release) {
            return work.run();
        }
    }

    @Override
    public void requireSuitable(DirectConnection db, SchemaScripts creation) throws SQLException {
        new MysqlRequirements(db).check(objects(creation).map(it -> it.group(2)));
    }

    @Override
    public boolean hasTable(DirectConnection db, String table) throws SQLException {
        return db.exists(
                "SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?",
                db.schema() + "_" + table);
    }

    /** A dump has procedures only with {@code --routines}. */
    @Override
    public List<String> repairs(DirectConnection db, SchemaScripts creation) throws SQLException {
        List<String> present = db.query(
                "SELECT routine_name FROM information_schema.routines WHERE routine_schema = DATABASE()", Row::text);
        return objects(creation)
                .filter(it -> it.group(1).equals("PROCEDURE") && !present.contains(it.group(2)))
                .map(MatchResult::group)
                .toList();
    }

    @Override
    public boolean isFailureOfRepeat(SQLException failure) {
        return DUPLICATES.contains(failure.getErrorCode());
    }

    /** For the command-line client, which would end a procedure at its first semicolon. */
    @Override
    public List<String> dbaScript(SchemaScripts scripts, List<String> grants) {
        return Stream.concat(scripts.recordedStatements().stream(), grants.stream())
                .map(statement -> statement.startsWith("CREATE PROCEDURE")
                        ? "DELIMITER //\n" + statement + "//\nDELIMITER "
                        : statement)
                .toList();
    }

    /** One for each object, since the database has the application's tables too. The role may be {@code user@host}. */
    @Override
    public List<String> grants(SchemaScripts creation, String role) {
        String grantee = "`" + role.replace("`", "``").replaceFirst("(.*)@", "$1`@`") + "`";
        Map<String, String> rights = Map.of(
                "TABLE", "SELECT, INSERT, UPDATE, DELETE ON", "VIEW", "SELECT ON", "PROCEDURE", "EXECUTE ON PROCEDURE");
        return objects(creation)
                .map(it -> "GRANT " + rights.get(it.group(1)) + " `" + it.group(2) + "` TO " + grantee)
                .toList();
    }

    private static Stream<MatchResult> objects(SchemaScripts creation) {
        return creation.statements().stream()
                .flatMap(statement -> CREATION.matcher(statement).results());
    }
}
