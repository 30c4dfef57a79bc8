package io.parley.standalone;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.ServiceProgram;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.store.Transactions;
import io.parley.standalone.internal.Host;
import io.parley.standalone.internal.JdbcTarget;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A broker in a plain Java program, with its own transaction manager and connection pool. Safe to share among threads.
 *
 * <pre>{@code
 * try (var broker = StandaloneBroker.builder("jdbc:postgresql://localhost/shop").start();
 *         var connection = broker.createConnection()) {
 *     broker.inTransaction(() -> {
 *         saveOrder(broker.dataSource());
 *         connection.newDialog("Orders", "Stock").begin().send("DEFAULT", Body.text("order 7"));
 *     });
 * }
 * }</pre>
 */
public final class StandaloneBroker implements BrokerConnectionFactory, AutoCloseable {
    /** Work that gives a result. */
    @FunctionalInterface
    public interface Work<T, E extends Exception> {
        T call() throws E;
    }

    /** Work that gives none. */
    @FunctionalInterface
    public interface Action<E extends Exception> {
        void run() throws E;
    }

    /** A service program that is being given messages. */
    public interface Activation extends AutoCloseable {
        /** Waits for the deliveries that are under way, and starts no more. */
        @Override
        void close();
    }

    private final Host host;
    private final Set<Readers> active = ConcurrentHashMap.newKeySet();

    StandaloneBroker(Host host) {
        this.host = host;
    }

    /** Begins to describe a broker in PostgreSQL or embedded Derby, whose driver must be on the class path. */
    public static Builder builder(String jdbcUrl) {
        return new Builder(jdbcUrl);
    }

    @Override
    public BrokerConnection createConnection() {
        return host.engine().createConnection();
    }

    /** The broker's database. In a transaction, what is done on its connections commits with the broker's calls. */
    public DataSource dataSource() {
        return host.engine().store().platform().dataSource();
    }

    /** For frameworks, and for transactions that do not fit in one call. One with a second resource is refused. */
    public TransactionManager transactionManager() {
        return host.engine().store().platform().transactionManager();
    }

    /**
     * Runs work in a new transaction, which commits unless the work throws. In a running one, it joins that, and marks it
     * for rollback if the work throws.
     *
     * @throws BrokerException if the commit fails, or if its answer is lost; the message says which
     */
    public <T, E extends Exception> T callInTransaction(Work<T, E> work) throws E {
        Transactions transactions = host.engine().store().transactions();
        boolean own = !transactions.exists();
        if (own) {
            transactions.begin(0);
        }
        try {
            T result = work.call();
            if (own) {
                transactions.commit();
            }
            return result;
        } catch (Exception | Error e) {
            if (own) {
                transactions.rollBack(e);
            } else {
                transactions.markForRollback();
            }
            throw e;
        }
    }

    /** As {@link #callInTransaction}, for work without a result. */
    public <E extends Exception> void inTransaction(Action<E> action) throws E {
        callInTransaction(() -> {
            action.run();
            return true;
        });
    }

    /**
     * Delivers a queue's messages to the program's handlers, each call in a transaction, as a server does for an MDB.
     * Up to {@code maxReaders} daemon threads call the one object at the same time.
     */
    public Activation activate(String queue, ServiceProgram program, int maxReaders) {
        Readers readers = host.engine()
                .activate(
                        new ReaderSettings(queue, maxReaders, ReaderSettings.DEFAULT_BATCH_SIZE, 1, 0),
                        Program.of(program));
        active.add(readers);
        return () -> {
            readers.close();
            active.remove(readers);
        };
    }

    /** Waits for the deliveries that are under way, and closes the pool. */
    @Override
    public void close() {
        try (host) {
            active.forEach(Readers::close);
        }
    }

    /** How to reach and set up the broker's tables. */
    public static final class Builder {
        private final String url;
        private @Nullable String user;
        private @Nullable String password;
        private int maxConnections = JdbcTarget.DEFAULT_MAX_CONNECTIONS;
        private EngineSettings settings =
                EngineSettings.DEFAULT.withNetwork(NetworkSettings.DEFAULT.withEnabled(false));

        private Builder(String url) {
            this.url = url;
        }

        /** The database user, unless the URL names one. */
        public Builder user(String name) {
            user = name;
            return this;
        }

        /** That user's password. */
        public Builder password(String secret) {
            password = secret;
            return this;
        }

        /** The database schema of the broker's tables; {@code parley} unless set. */
        public Builder schema(String name) {
            settings = settings.withSchema(name);
            return this;
        }

        /** Whether to create or upgrade those tables, rather than only verify them; true unless set. */
        public Builder migrate(boolean allowed) {
            settings = settings.withMigrate(allowed);
            return this;
        }

        /** The PKCS #12 file that holds the broker's private keys. It is created when it is first needed. */
        public Builder keyStore(Path file, String secret) {
            settings = settings.withNetwork(settings.network().withKeyStore(file, secret));
            return this;
        }

        /**
         * Runs the broker's endpoint on this port, and on this address unless it has a LISTENER_IP. Without this call,
         * the program leaves all traffic with other brokers to the servers that share its database.
         */
        public Builder listen(String address, int port) {
            settings = settings.withNetwork(settings.network()
                    .withEnabled(true)
                    .withBindAddress(address)
                    .withPort(port));
            return this;
        }

        /** The size of the pool; 20 unless set. The broker keeps one connection, and needs one for background work. */
        public Builder maxConnections(int count) {
            if (count < 3) {
                throw new BrokerException(
                        "maxConnections is " + count + "; give 3 or more, since the broker uses two.");
            }
            maxConnections = count;
            return this;
        }

        /** Connects, and starts the background work. Call it outside a transaction. */
        public StandaloneBroker start() {
            return new StandaloneBroker(new Host(new JdbcTarget(url, user, password, maxConnections), settings));
        }
    }
}
