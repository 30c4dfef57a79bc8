package io.parley.engine.host;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What the engine runs on: connections, transactions, threads and secrets. A host also calls the handlers, and gives the
 * engine a {@code Program} for each service program.
 */
public interface Host {
    /**
     * A connection to the broker's database. In a transaction it leads to the same session as the application's. Outside
     * one, its statements commit by themselves, and the caller closes it.
     */
    Connection connect() throws SQLException;

    /** Gives back a connection that was borrowed in a transaction. */
    default void release(Connection connection) throws SQLException {
        connection.close();
    }

    HostTransactions transactions();

    Workers workers();

    /** What a deployed script's {@code $(name)} stands for, such as a password. */
    default @Nullable String variable(String name) {
        return System.getProperty(name);
    }

    HostWords words();
}
