package io.parley.engine.store.jdbc;

import io.parley.BrokerException;
import io.parley.engine.host.HostWords;
import io.parley.engine.store.StoreTransaction;
import java.sql.Connection;
import java.sql.Statement;

/** Copes with a datasource whose own isolation level is REPEATABLE READ or SERIALIZABLE. */
public final class Isolation {
    private final HostWords words;
    private volatile boolean strict;

    public Isolation(HostWords words) {
        this.words = words;
    }

    /** Reads the datasource's level. */
    public boolean inspect(StoreTransaction transaction) {
        strict = transaction.sql().onConnection(Connection::getTransactionIsolation)
                > Connection.TRANSACTION_READ_COMMITTED;
        return strict;
    }

    /** Call it first in a transaction that holds nothing but the broker's work. */
    public void lowerFor(StoreTransaction transaction) {
        if (strict) {
            transaction.markLowered();
            transaction.run(own -> own.sql().onConnection(connection -> {
                try (Statement statement = connection.createStatement()) {
                    return statement.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
                }
            }));
        }
    }

    /** Throws, with a sentence that starts with {@code who}, unless transactions begin at READ COMMITTED. */
    public void requireReadCommitted(String who) {
        if (strict) {
            throw new BrokerException(who + " needs the isolation level READ COMMITTED, and the datasource's is"
                    + " REPEATABLE READ or SERIALIZABLE; " + words.useReadCommitted() + ".");
        }
    }
}
