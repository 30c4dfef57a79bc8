package io.parley.spring;

import io.parley.engine.host.Host;
import io.parley.engine.host.HostWords;
import io.parley.engine.host.Workers;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DataSourceUtils;

/** A Spring application as the engine's host. */
record SpringHost(DataSource dataSource, SpringTransactions transactions, Workers workers, Environment environment)
        implements Host, HostWords {
    @Override
    public Connection connect() throws SQLException {
        if (transactions.isRunning()) {
            return DataSourceUtils.doGetConnection(dataSource);
        }
        Connection connection = dataSource.getConnection();
        try {
            // Pools for JPA are often set not to, and put that back when the connection returns.
            connection.setAutoCommit(true);
            return connection;
        } catch (SQLException e) {
            try (connection) {
                throw e;
            }
        }
    }

    @Override
    public void release(Connection connection) throws SQLException {
        DataSourceUtils.doReleaseConnection(connection, dataSource);
    }

    @Override
    public @Nullable String variable(String name) {
        return environment.getProperty(name);
    }

    @Override
    public HostWords words() {
        return this;
    }

    @Override
    public String joinTransactions() {
        return "name a manager of that DataSource in parley.transaction-manager";
    }

    @Override
    public String keyStoreSetting() {
        return "the property parley.key-store";
    }

    @Override
    public String serviceProgram(String queue) {
        return "a bean marked @QueueReader(\"" + queue + "\")";
    }
}
