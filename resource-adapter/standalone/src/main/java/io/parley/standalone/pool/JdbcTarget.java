package io.parley.standalone.pool;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalConnectionFactoryConfigurationSupplier;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import io.agroal.api.transaction.TransactionIntegration;
import io.parley.BrokerException;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.store.SupportedDatabase;
import io.parley.postgresql.WatchedDriver;
import io.parley.standalone.internal.Resources;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The database to connect to. No message repeats the URL, which may hold a password. */
public record JdbcTarget(
        String url, @Nullable String user, @Nullable String password, int maxConnections) {

    private static final Duration SILENCE = Duration.ofMinutes(10);

    public boolean isDerby() {
        return url.startsWith("jdbc:derby:");
    }

    public boolean isPostgres() {
        return url.startsWith("jdbc:postgresql:");
    }

    /** The kind of database that the URL names. */
    public Optional<SupportedDatabase> database() {
        return Stream.of(SupportedDatabase.values())
                .filter(database -> url.startsWith("jdbc:" + database.name().toLowerCase(Locale.ROOT) + ":"))
                .findFirst();
    }

    @Override
    public String toString() {
        return database().map(database -> database.dialect().title()).orElse("the database");
    }

    /** The same database, without the attributes by which connecting would create, replace or upgrade one of Derby. */
    public JdbcTarget asItIs() {
        String plain = url.replaceAll(
                "(?i);\\s*(create|createFrom|restoreFrom|rollForwardRecoveryFrom|upgrade|drop)\\s*=[^;]*", "");
        return isDerby() ? new JdbcTarget(plain, user, password, maxConnections) : this;
    }

    /** A connection outside any pool, which the caller closes. */
    public Connection connect() {
        if (database().isEmpty()) {
            throw new BrokerException(
                    "The URL must start with jdbc:postgresql:, jdbc:mariadb:, jdbc:mysql: or jdbc:derby:,"
                            + " as in jdbc:postgresql://localhost/shop.");
        }
        try {
            return DriverManager.getConnection(url, properties());
        } catch (SQLException e) {
            throw new BrokerException("Cannot connect to " + this + ": " + explain(e));
        }
    }

    private Properties properties() {
        var properties = new Properties();
        Optional.ofNullable(user).ifPresent(given -> properties.setProperty("user", given));
        Optional.ofNullable(password).ifPresent(given -> properties.setProperty("password", given));
        if (isDerby()) {
            // A new database would otherwise take the JVM's locale, and its views match names by that locale's letter
            // case.
            properties.setProperty("territory", "en");
        }
        return properties;
    }

    /** A pool, whose connections join the transactions of the JVM's manager. */
    public Resources open() {
        JtaTransactions transactions = Resources.transactionsOf(OwnManager.get(), null);
        AgroalDataSource pool = openPool(new OnePhaseEnlistment(transactions.manager(), transactions.registry()));
        return new Resources(pool, transactions, maxConnections, pool::close);
    }

    private AgroalDataSource openPool(TransactionIntegration transactions) {
        try {
            // Asked directly, the driver says what is wrong; the pool would log it and try again.
            connect().close();
            var opened = new AtomicReference<AgroalDataSource>();
            AgroalDataSource created = AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                    .connectionPoolConfiguration(pool -> pool.maxSize(maxConnections)
                            .acquisitionTimeout(Duration.ofSeconds(30))
                            .idleValidationTimeout(isDerby() || isPostgres() ? Duration.ZERO : SILENCE.dividedBy(20))
                            .connectionValidator(ConnectionValidator.defaultValidator())
                            .exceptionSorter(failure -> flushIfFatal(failure, opened.get()))
                            .transactionIntegration(transactions)
                            .connectionFactoryConfiguration(factory -> {
                                Optional.ofNullable(user)
                                        .map(NamePrincipal::new)
                                        .ifPresent(factory::principal);
                                Optional.ofNullable(password)
                                        .map(SimplePassword::new)
                                        .ifPresent(factory::credential);
                                if (isPostgres()) {
                                    factory.connectionProviderClass(WatchedDriver.class);
                                } else if (!isDerby()) {
                                    forMysql(factory);
                                }
                                return factory.jdbcUrl(url);
                            })));
            opened.set(created);
            return created;
        } catch (SQLException e) {
            throw new BrokerException("Cannot connect to " + this + ": " + explain(e));
        }
    }

    /** MySQL and MariaDB begin at REPEATABLE READ, and by default let a silent client keep its locks for eight hours. */
    private void forMysql(AgroalConnectionFactoryConfigurationSupplier factory) {
        factory.jdbcTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        if (!url.contains("wait_timeout=")) {
            factory.initialSql("SET wait_timeout = " + SILENCE.toSeconds());
        }
        if (!url.contains("socketTimeout=")) {
            factory.jdbcProperty("socketTimeout", String.valueOf(SILENCE.toMillis()));
        }
    }

    /** Closes an embedded database, so that the next start has no log to replay. */
    public void shutDown() {
        if (isDerby()) {
            try {
                DriverManager.getConnection(asItIs().url + ";shutdown=true", user, password)
                        .close();
            } catch (SQLException e) {
                // Derby reports success in this way too, and after a failure it recovers at the next start.
            }
        }
    }

    private String explain(SQLException failure) {
        SQLException last = failure;
        for (SQLException each = failure; each != null; each = each.getNextException()) {
            if ("XSDB6".equals(each.getSQLState())) {
                return "another process has the database open, and embedded Derby allows only one; stop that process first.";
            }
            last = each;
        }
        String message = String.valueOf(last.getMessage()).replace(url, "this URL");
        if (message.startsWith("No suitable driver")) {
            return "the URL is malformed, or its JDBC driver is not on the class path."
                    + (url.startsWith("jdbc:mysql:") ? " MariaDB's driver reaches MySQL too, with jdbc:mariadb:." : "");
        }
        return "XJ004".equals(last.getSQLState())
                ? message
                        + " With ;create=true in the URL, a starting broker, 'parley apply' or 'parley run' creates it."
                : message;
    }

    /** What broke one connection has most likely broken the idle ones too, and each would take its time to fail. */
    private static boolean flushIfFatal(SQLException failure, @Nullable AgroalDataSource pool) {
        boolean fatal = isFatal(failure);
        if (fatal && pool != null) {
            try {
                pool.flush(AgroalDataSource.FlushMode.IDLE);
            } catch (RejectedExecutionException closed) {
                // The pool has been closed, and its connections with it.
            }
        }
        return fatal;
    }

    private static boolean isFatal(SQLException e) {
        String state = String.valueOf(e.getSQLState());
        return state.startsWith("08") || state.startsWith("57P");
    }
}
