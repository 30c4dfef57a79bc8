package io.parley.engine.store.postgres;

import io.parley.engine.store.Backend;
import io.parley.engine.store.Dialect;
import io.parley.engine.store.Store;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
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
    public String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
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
}
