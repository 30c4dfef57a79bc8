package io.parley.engine.store.catalog;

import java.sql.Connection;
import java.sql.SQLException;

/** The name of the database that is connected, as ALTER DATABASE may give it. */
public final class DatabaseName {
    private DatabaseName() {}

    /** A database of Derby is no JDBC catalog, and goes by the last part of its path. */
    public static String of(Connection connection) throws SQLException {
        String catalog = connection.getCatalog();
        String[] path = connection.getMetaData().getURL().split("[:/\\\\]+", 0);
        return catalog != null ? catalog : path[path.length - 1];
    }
}
