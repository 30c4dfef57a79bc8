package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.engine.store.derby.DerbyDialect;
import io.parley.engine.store.mysql.MysqlDialect;
import io.parley.engine.store.postgres.PostgresDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one list of the databases that can hold a broker, by their names in JDBC URLs. All else knows a database only as a
 * {@link Dialect}.
 */
@SuppressWarnings("ImmutableEnumChecker") // A dialect has no state.
public enum SupportedDatabase {
    POSTGRESQL(new PostgresDialect()),
    MARIADB(MysqlDialect.MARIADB),
    MYSQL(MysqlDialect.MYSQL),
    DERBY(new DerbyDialect());

    private final Dialect dialect;

    SupportedDatabase(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Throws if the connection leads to none of them. */
    public static Dialect dialectOf(Connection connection) throws SQLException {
        var about = connection.getMetaData();
        for (SupportedDatabase database : values()) {
            if (database.dialect.accepts(about)) {
                return database.dialect;
            }
        }
        String supported = dialects().map(Dialect::requirement).collect(Collectors.joining(", or "));
        throw new BrokerException("The datasource is " + about.getDatabaseProductName() + " "
                + about.getDatabaseProductVersion() + " through " + about.getDriverName()
                + ", which is not supported; use " + supported + ".");
    }

    public static Stream<Dialect> dialects() {
        return Stream.of(values()).map(SupportedDatabase::dialect);
    }

    public Dialect dialect() {
        return dialect;
    }
}
