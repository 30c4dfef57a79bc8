package io.parley.spring;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.engine.store.jdbc.SqlFailures;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ClassUtils;

/**
 * What a transaction manager works on.
 *
 * @param jpa whether its transactions are those of an EntityManager
 * @param strict whether the pool's connections begin above READ COMMITTED, as those of MySQL do
 */
record ManagedDatabase(DataSource dataSource, boolean jpa, boolean strict) {
    /** Finds out by running a transaction, so it is true for a subclass or a customised manager too. */
    static ManagedDatabase of(PlatformTransactionManager manager) {
        try {
            return Objects.requireNonNull(new TransactionTemplate(manager).execute(status -> examine(manager)));
        } catch (TransactionException e) {
            throw new TransientBrokerException(
                    0,
                    "The broker cannot reach its database; start that, or correct the spring.datasource properties. ("
                            + e.getMostSpecificCause().getMessage() + ")",
                    e);
        }
    }

    private static ManagedDatabase examine(PlatformTransactionManager manager) {
        List<DataSource> bound = TransactionSynchronizationManager.getResourceMap().keySet().stream()
                .filter(DataSource.class::isInstance)
                .map(DataSource.class::cast)
                .toList();
        if (bound.size() != 1
                || !(manager instanceof ConfigurableTransactionManager)
                || !TransactionSynchronizationManager.isSynchronizationActive()) {
            throw new BrokerException(
                    "The transactions of this " + manager.getClass().getName()
                            + " are not those of one DataSource, so messages would not commit with the application's data;"
                            + " name a JdbcTransactionManager or a JpaTransactionManager in parley.transaction-manager.");
        }
        DataSource dataSource = bound.get(0);
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try {
            return new ManagedDatabase(
                    dataSource,
                    ClassUtils.isPresent(
                                    "org.springframework.orm.jpa.EntityManagerHolder",
                                    ManagedDatabase.class.getClassLoader())
                            && EntityManagers.areBound(),
                    connection.getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED);
        } catch (SQLException e) {
            throw SqlFailures.translate("The application's DataSource could not be examined", e);
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }
}
