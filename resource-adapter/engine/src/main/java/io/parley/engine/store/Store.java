package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.engine.host.Host;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.FailureLog;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Meters;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.store.dispatch.Dispatcher;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.Isolation;
import io.parley.engine.store.jdbc.MeteredPool;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.schema.SchemaInstaller;
import io.parley.engine.store.sides.GroupHolders;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One broker's tables, reached through the caller's transaction. */
public final class Store implements AutoCloseable {
    private static final int UNCOMMITTABLE = 3930;
    private static final int MAX_CACHED_TEXTS = 2000;

    private final EngineSettings settings;
    private final Host host;
    private final Dialect dialect;
    private final Transactions transactions;
    private final MeteredPool pool;
    private final Isolation isolation;
    private final Backend backend;
    private final Dispatcher dispatcher;
    private final Wakeups wakeups = new Wakeups();
    private final Meters meters = new Meters();
    private final GroupHolders holders = new GroupHolders();
    private final BrokerClock clock = new BrokerClock();
    private final UncommittedRows<Boolean> hiddenRows = new UncommittedRows<>(new Object());
    // Not a RecentMap: every statement looks here, and must not wait for a lock.
    private final Map<String, String> texts = new ConcurrentHashMap<>();
    private final ConcurrentLinkedQueue<Consumer<StoreTransaction>> inDoubt = new ConcurrentLinkedQueue<>();
    private final FailureLog resolving = new FailureLog("reading the outcome of a commit");
    private final AtomicReference<Catalog> catalog =
            new AtomicReference<>(Catalog.empty(new BrokerIdentity(Handles.FIRST, false, false)));
    private volatile @Nullable Catalog lastSaved;
    private volatile boolean closed;

    private Store(EngineSettings settings, Host host) {
        this.settings = settings;
        this.host = host;
        this.transactions = new Transactions(host.transactions());
        if (transactions.exists()) {
            throw new IllegalStateException("The engine must be started outside a transaction");
        }
        this.pool = new MeteredPool(host);
        this.dialect = SchemaInstaller.install(pool, settings);
        this.isolation = new Isolation(host.words());
        this.backend = dialect.backend(this);
        this.dispatcher = new Dispatcher(!backend.isShared(), wakeups::lookAt);
    }

    /** Sets up the schema and reads the definitions. */
    public static Store open(EngineSettings settings, Host host) {
        var store = new Store(settings, host);
        try {
            store.requireEnlisted();
            store.inTransaction(store.isolation::inspect);
            store.backend.start();
            store.setCatalog(
                    store.inTransaction(transaction -> transaction.catalog().loadOrCreate()));
            store.synchronizeClock();
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Runs an operation in the thread's transaction or, if there is none, in a short one of its own. */
    public <T> T inTransaction(Function<StoreTransaction, T> operation) {
        if (transactions.exists()) {
            return current().run(operation);
        }
        transactions.begin(0);
        try {
            StoreTransaction own = current();
            isolation.lowerFor(own);
            T result = own.run(operation);
            transactions.commit();
            return result;
        } catch (RuntimeException | Error e) {
            transactions.rollBack(e);
            throw e;
        }
    }

    /**
     * For a thread without a transaction: runs statements that each commit by themselves.
     *
     * @param failure starts the message of what it throws
     */
    public <T> T directly(String failure, DirectConnection.Use<T> use) {
        try (Connection connection = pool.getConnection()) {
            return backend.use(connection, open -> use.apply(new DirectConnection(open, dialect, settings.schema())));
        } catch (SQLException e) {
            throw SqlFailures.translate(failure, e);
        }
    }

    /** The broker's part in the thread's transaction, which must be able to commit. */
    public StoreTransaction current() {
        if (closed) {
            throw new TransientBrokerException(0, "The broker has been stopped.", null);
        }
        if (!transactions.isActive()) {
            throw new BrokerException(
                    UNCOMMITTABLE,
                    "The transaction is marked for rollback, has timed out or has ended, so the broker can do no work"
                            + " in it; use a new transaction.");
        }
        return (StoreTransaction) host.transactions().join(this, () -> new StoreTransaction(this));
    }

    /** The committed definitions as this server last saw them. */
    public Catalog catalog() {
        return Objects.requireNonNull(catalog.get());
    }

    public EngineSettings settings() {
        return settings;
    }

    public Host host() {
        return host;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** The kind of database, for people to read. */
    public String product() {
        return dialect.title();
    }

    /** See {@link Backend#chores}. */
    public Map<String, BooleanSupplier> chores() {
        return backend.chores();
    }

    /** See {@link Backend#pendingWork}. */
    public Set<PendingWork> pendingWork() {
        return backend.pendingWork();
    }

    /** See {@link Backend#relay}. */
    public Backend.Relay relay(IntSupplier poolSize) {
        return backend.relay(poolSize);
    }

    public Transactions transactions() {
        return transactions;
    }

    public MeteredPool pool() {
        return pool;
    }

    public Isolation isolation() {
        return isolation;
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    public Wakeups wakeups() {
        return wakeups;
    }

    public BrokerClock clock() {
        return clock;
    }

    public Meters meters() {
        return meters;
    }

    public GroupHolders holders() {
        return holders;
    }

    public boolean isClosed() {
        return closed;
    }

    /** One small step of upkeep, outside any transaction. */
    public void maintain() {
        resolveInDoubt();
        synchronizeClock();
        backend.maintain();
    }

    @Override
    public void close() {
        closed = true;
        backend.close();
        wakeups.definitionsChanged();
    }

    public Backend backend() {
        return backend;
    }

    UncommittedRows<Boolean> hiddenRows() {
        return hiddenRows;
    }

    /** Whether the database's encoding has every character. */
    public boolean storesAllOfUnicode() {
        return backend.storesAllOfUnicode();
    }

    public void setCatalog(Catalog changed) {
        catalog.set(changed);
    }

    /** Other threads can see a change in the database before its commit has returned here. */
    public void noteSaved(Catalog saved) {
        lastSaved = saved;
    }

    /** The definitions of this version, if they are those that this server last saw or last wrote. */
    public Optional<Catalog> rememberedCatalog(long version) {
        return Stream.concat(Stream.ofNullable(lastSaved), Stream.of(catalog()))
                .filter(known -> known.version() == version)
                .findFirst();
    }

    public boolean replaceCatalog(Catalog expected, Catalog loaded) {
        return catalog.compareAndSet(expected, loaded);
    }

    void resolveLater(Consumer<StoreTransaction> resolution) {
        inDoubt.add(resolution);
        try {
            host.workers().run("parley-outcome", this::resolveInDoubt);
        } catch (RejectedExecutionException e) {
            resolving.failed(e);
        }
    }

    private void resolveInDoubt() {
        for (var next = inDoubt.poll(); next != null; next = inDoubt.poll()) {
            Consumer<StoreTransaction> resolution = next;
            var resolved = new AtomicBoolean();
            try {
                inTransaction(later -> {
                    resolution.accept(later);
                    return resolved.getAndSet(true);
                });
                resolving.succeeded();
            } catch (RuntimeException e) {
                if (!resolved.get()) {
                    inDoubt.add(resolution);
                }
                resolving.failed(e);
                return;
            }
        }
    }

    // A database that is not shared runs in this JVM, by its clock.
    private void synchronizeClock() {
        String query = "SELECT " + dialect.schemas().views().now();
        clock.synchronize(() -> backend.isShared()
                ? directly(
                        "The database's time could not be read",
                        db -> db.query(query, Row::number).get(0))
                : System.currentTimeMillis());
    }

    /** Puts the configured schema in the place of {@code parley}. */
    public String inSchema(String sql) {
        if (texts.size() > MAX_CACHED_TEXTS) {
            texts.clear();
        }
        return texts.computeIfAbsent(sql, text -> dialect.inSchema(text, settings.schema()));
    }

    private void requireEnlisted() {
        if (!directly("The datasource could not be examined", DirectConnection::commitsByItself)
                || !inTransaction(transaction -> transaction.sql().onConnection(Store::isEnlisted))) {
            throw new BrokerException("The datasource does not join transactions, so messages would not commit with"
                    + " the application's data; " + host.words().joinTransactions() + ".");
        }
    }

    // Some pools go on reporting auto-commit in a transaction. JDBC has them all refuse to turn it on there.
    private static boolean isEnlisted(Connection connection) throws SQLException {
        if (!connection.getAutoCommit()) {
            return true;
        }
        try {
            connection.setAutoCommit(true);
            return false;
        } catch (SQLException refused) {
            return true;
        }
    }
}
