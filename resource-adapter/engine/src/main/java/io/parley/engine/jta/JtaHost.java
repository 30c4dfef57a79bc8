package io.parley.engine.jta;

import io.parley.engine.host.Host;
import io.parley.engine.host.HostWords;
import io.parley.engine.host.Workers;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * A host whose transactions are JTA's.
 *
 * @param dataSource one whose connections join the thread's transaction, and commit by themselves outside one
 */
public record JtaHost(DataSource dataSource, JtaTransactions transactions, Workers workers, HostWords words)
        implements Host {
    @Override
    public Connection connect() throws SQLException {
        return dataSource.getConnection();
    }
}
