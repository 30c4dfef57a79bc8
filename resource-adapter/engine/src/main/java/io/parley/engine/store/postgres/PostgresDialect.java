package io.parley.engine.store.postgres;

import io.parley.engine.store.Backend;
import io.parley.engine.store.Dialect;
import io.parley.engine.store.Store;
import io.parley.engine.store.jdbc.Misconfiguration;
import io.parley.engine.store.jdbc.SqlFailures.Meaning;
import io.parley.engine.store.schema.SchemaDialect;
import io.parley.engine.store.sides.Locks;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, through pgjdbc. */
public final class PostgresDialect implements Dialect {
    private static final int OLDEST_VERSION = 15;

    @Override
    public String title() {
        return "PostgreSQL";
    }

    @Override
    public String requirement() {
        return "PostgreSQL " + OLDEST_VERSION + " or later";
    }

    @Override
    public boolean accepts(DatabaseMetaData about) throws SQLException {
        return about.getDatabaseProductName().equals("PostgreSQL") && about.getDatabaseMajorVersion() >= OLDEST_VERSION;
    }

    @Override
    public Backend backend(Store store) {
        return new PostgresBackend(store);
    }

    @Override
    public SchemaDialect schemas() {
        return new PostgresSchemas();
    }

    @Override
    public String withTypes(String ddl) {
        return ddl.replace("${uuid}", "uuid").replace("${text}", "text").replace("${bytes}", "bytea");
    }

    @Override
    public Object bindable(UUID id) {
        return id;
    }

    @Override
    public @Nullable UUID readUuid(ResultSet rows, int column) throws SQLException {
        return rows.getObject(column, UUID.class);
    }

    @Override
    public boolean sharesRoundTrips() {
        return true;
    }

    @Override
    public Meaning meaning(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return switch (state) {
            case "40P01" -> Meaning.DEADLOCK;
            case "55P03" -> Meaning.LOCK_TIMEOUT;
            case "25P02" -> Meaning.ALREADY_ABORTED;
            // The server is stopping, or out of disk, memory or connections.
            default -> state.startsWith("57P") || state.startsWith("53") ? Meaning.OUTAGE : Meaning.UNKNOWN;
        };
    }

    @Override
    public List<Misconfiguration> misconfigurations() {
        return List.of(
                Misconfiguration.outage(Misconfiguration.FULL_DISK, "53100"),
                // PostgreSQL 18 calls a quota or a limit on file size an internal error.
                Misconfiguration.fullDiskAmong("XX000"),
                Misconfiguration.outage(
                        "A prepared statement was lost or mixed up, as happens behind PgBouncer in transaction mode; add"
                                + " prepareThreshold=0 to the JDBC URL",
                        "42P05",
                        "26000"),
                Misconfiguration.refusal(
                        "There is text that the database's encoding cannot keep; leave it out, or use a database whose"
                                + " encoding is UTF8",
                        ServerEncoding.UNTRANSLATABLE),
                Misconfiguration.refusal(Locks.NEEDS_READ_COMMITTED, "PY002"));
    }
}
