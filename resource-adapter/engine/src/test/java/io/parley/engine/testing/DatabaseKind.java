package io.parley.engine.testing;

import io.parley.engine.store.Dialect;
import io.parley.engine.store.SupportedDatabase;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The databases that Parley runs on. {@link OnEachDatabase} runs a test on those that are asked for. */
public enum DatabaseKind {
    DERBY,
    POSTGRESQL,
    MARIADB,
    MYSQL;

    static {
        // In Maven's own JVM, JDBC may have looked for drivers before they were on the class path.
        ServiceLoader.load(java.sql.Driver.class, DatabaseKind.class.getClassLoader())
                .forEach(Object::getClass);
    }

    /** Those that {@code -Dparley.test.databases} names, with commas between them; else Derby, PostgreSQL and {@link #mysql}. */
    public static List<DatabaseKind> tested() {
        return Stream.of(System.getProperty("parley.test.databases", "derby,postgresql," + mysql())
                        .split(","))
                .map(DatabaseKind::named)
                .toList();
    }

    /** MariaDB, unless {@code -Dparley.test.mysqld} names a MySQL server to take its place. */
    public static DatabaseKind mysql() {
        return System.getProperty(PrivateMysql.PROGRAM_PROPERTY) == null ? MARIADB : MYSQL;
    }

    public static DatabaseKind named(String name) {
        return Stream.of(values())
                .filter(kind -> kind.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + name + "' is no database; give derby, postgresql, mariadb or mysql."));
    }

    /** A new, empty database; in memory for Derby. See {@link Programs#require} for a server that is not installed. */
    public TestDatabase newDatabase() {
        return switch (this) {
            case DERBY -> Derby.inMemory();
            case POSTGRESQL -> PostgresCluster.get().newDatabase();
            case MARIADB, MYSQL -> PrivateMysql.shared(this).newDatabase();
        };
    }

    /** A new server of a shared kind, which the caller removes. */
    public PrivateServer launchServer() {
        return isMysql() ? PrivateMysql.launch(this) : PrivatePostgres.launch();
    }

    /** Whether its server is installed. If not, this says so loudly, and throws when {@code CI=true}. */
    public boolean isAvailable() {
        return switch (this) {
            case DERBY -> true;
            case POSTGRESQL -> PostgresCluster.isAvailable();
            case MARIADB -> Programs.find("mariadbd").isPresent();
            case MYSQL -> System.getProperty(PrivateMysql.PROGRAM_PROPERTY) != null;
        };
    }

    /** As URLs and settings give it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it is MySQL or MariaDB. */
    public boolean isMysql() {
        return this == MARIADB || this == MYSQL;
    }

    public boolean isShared() {
        return this != DERBY;
    }

    /** The first version of the schema that was released on it. */
    public int firstSchema() {
        return isMysql() ? 2 : 1;
    }

    public Dialect dialect() {
        return SupportedDatabase.valueOf(name()).dialect();
    }

    /** A statement with the broker's tables as this database names them. */
    public String sql(String statement) {
        return isMysql() ? dialect().inSchema(statement, "parley") : statement;
    }
}
