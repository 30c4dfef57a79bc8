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
import io.parley.engine.script.source.ClasspathScripts;
import io.parley.engine.store.Transactions;
import io.parley.standalone.internal.EmbeddedEngine;
import io.parley.standalone.internal.Resources;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A broker in a plain Java program, on a pool and a transaction manager of its own or of the caller's. Safe to share
 * among threads.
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

    private final EmbeddedEngine embedded;
    private final Set<Readers> active = ConcurrentHashMap.newKeySet();

    StandaloneBroker(EmbeddedEngine embedded) {
        this.embedded = embedded;
    }

    /** Begins to describe a broker with a pool of its own. It needs {@code parley-standalone} and the JDBC driver. */
    public static Builder builder(String jdbcUrl) {
        return new Builder(new ByUrl(jdbcUrl));
    }

    /**
     * Begins to describe a broker on the caller's pool and transactions. It closes neither.
     *
     * @param dataSource one whose connections join the manager's transactions, and commit by themselves outside one
     */
    public static Builder builder(DataSource dataSource, TransactionManager transactionManager) {
        return new Builder(new Given(dataSource, transactionManager));
    }

    @Override
    public BrokerConnection createConnection() {
        return embedded.engine().createConnection();
    }

    /** The broker's database. In a transaction, what is done on its connections commits with the broker's calls. */
    public DataSource dataSource() {
        return embedded.resources().dataSource();
    }

    /** For frameworks, and for transactions that do not fit in one call. One with a second resource is refused. */
    public TransactionManager transactionManager() {
        return embedded.resources().transactions().manager();
    }

    /**
     * Runs work in a new transaction, which commits unless the work throws. In a running one, it joins that, and marks it
     * for rollback if the work throws.
     *
     * @throws BrokerException if the commit fails, or if its answer is lost; the message says which
     */
    public <T, E extends Exception> T callInTransaction(Work<T, E> work) throws E {
        Transactions transactions = embedded.engine().store().transactions();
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
        Readers readers = embedded.engine()
                .activate(
                        new ReaderSettings(queue, maxReaders, ReaderSettings.DEFAULT_BATCH_SIZE, 1, 0),
                        Program.of(program));
        active.add(readers);
        return () -> {
            readers.close();
            active.remove(readers);
        };
    }

    /** Waits for the deliveries that are under way, and closes the pool unless it is the caller's. */
    @Override
    public void close() {
        try (embedded) {
            active.forEach(Readers::close);
        }
    }

    private sealed interface Source {}

    private record ByUrl(String url) implements Source {}

    private record Given(DataSource dataSource, TransactionManager manager) implements Source {}

    /** How to reach and set up the broker's tables. */
    public static final class Builder {
        private final Source source;
        private @Nullable TransactionSynchronizationRegistry registry;
        private @Nullable String application;
        private @Nullable String user;
        private @Nullable String password;
        private int maxConnections = Resources.DEFAULT_MAX_CONNECTIONS;
        private EngineSettings settings =
                EngineSettings.DEFAULT.withNetwork(NetworkSettings.DEFAULT.withEnabled(false));

        private Builder(Source source) {
            this.source = source;
        }

        /** The database user, unless the URL names one. */
        public Builder user(String name) {
            requireUrl("user");
            user = name;
            return this;
        }

        /** That user's password. */
        public Builder password(String secret) {
            requireUrl("password");
            password = secret;
            return this;
        }

        /** The registry that belongs to the caller's transaction manager. Narayana's need not be given. */
        public Builder synchronizationRegistry(TransactionSynchronizationRegistry ofManager) {
            if (source instanceof ByUrl) {
                throw new BrokerException("A broker that is given a URL has its own registry; leave this call out.");
            }
            registry = ofManager;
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

        /** How long an entry of the audit is kept; 90 days unless set. */
        public Builder auditRetention(Duration time) {
            settings = settings.withAuditRetention(time);
            return this;
        }

        /**
         * Applies the class path's {@code META-INF/broker.sql} and {@code META-INF/broker/} at the start, as a deployment
         * does. The broker keeps what they said under the application's name.
         */
        public Builder deploy(String applicationName) {
            application = applicationName;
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
            requireUrl("maxConnections");
            if (count < 3) {
                throw new BrokerException(
                        "maxConnections is " + count + "; give 3 or more, since the broker uses two.");
            }
            maxConnections = count;
            return this;
        }

        /** Connects, and starts the background work. Call it outside a transaction. */
        public StandaloneBroker start() {
            var embedded = new EmbeddedEngine(resources(), settings);
            try {
                if (application != null) {
                    embedded.engine()
                            .deploy(
                                    application,
                                    ClasspathScripts.required(
                                            Thread.currentThread().getContextClassLoader()));
                }
                return new StandaloneBroker(embedded);
            } catch (RuntimeException e) {
                embedded.close();
                throw e;
            }
        }

        private Resources resources() {
            if (source instanceof Given given) {
                return new Resources(given.dataSource, Resources.transactionsOf(given.manager, registry), 0, () -> {});
            }
            return ServiceLoader.load(Resources.Provider.class, Builder.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new BrokerException("A broker that is given a URL needs a pool and a transaction"
                            + " manager of its own; add io.parley:parley-standalone, or give the builder yours."))
                    .open(((ByUrl) source).url, user, password, maxConnections);
        }

        private void requireUrl(String setting) {
            if (source instanceof Given) {
                throw new BrokerException(
                        "The setting " + setting + " is for a broker that is given a URL; set it on your DataSource.");
            }
        }
    }
}
