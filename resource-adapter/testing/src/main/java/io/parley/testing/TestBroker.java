package io.parley.testing;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.FailedMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.store.Transactions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test an empty broker: the real engine, on in-memory Derby. Nothing happens in the background, and its
 * clock stands still.
 *
 * <pre>{@code
 * @RegisterExtension
 * final TestBroker broker = TestBroker.fromClasspath();
 *
 * @Test
 * void stockAnswers() {
 *     broker.register("StockQueue", new StockService());
 *     new Checkout(broker).place(order);
 *     broker.deliver();
 *     assertEquals(1, broker.messages("OrderQueue").size());
 * }
 * }</pre>
 */
public final class TestBroker implements BrokerConnectionFactory, BeforeEachCallback, AfterEachCallback {
    /** What a test does in a transaction. */
    @FunctionalInterface
    public interface Action<E extends Exception> {
        void run() throws E;
    }

    private final TestSetup setup;
    private volatile @Nullable TestEnvironment environment;
    private volatile @Nullable TestEngine run;

    private TestBroker(TestSetup setup) {
        this.setup = setup;
    }

    /** For an engine that another framework starts and stops. */
    TestBroker(TestEngine run) {
        this(new TestSetup(List::of));
        this.run = run;
    }

    /** With the definitions of each {@code META-INF/broker.sql} and {@code META-INF/broker/} on the class path. */
    public static TestBroker fromClasspath() {
        return new TestBroker(new TestSetup(TestScripts::standard));
    }

    /** With the definitions of these resources of the class path, in order. */
    public static TestBroker fromResources(String... names) {
        List<String> all = List.of(names);
        return new TestBroker(
                new TestSetup(() -> all.stream().map(TestScripts::named).toList()));
    }

    /** With the definitions of this script. */
    public static TestBroker fromScript(String script) {
        return new TestBroker(new TestSetup(() -> List.of(ScriptSource.of("script", script))));
    }

    /**
     * The same on a server, where each test gets a new database that is dropped afterwards. The driver must be on the
     * class path.
     *
     * @param url of any database on a PostgreSQL, MySQL or MariaDB server, with a user who may create others
     */
    public TestBroker onServer(String url) {
        return new TestBroker(new TestSetup(setup.scripts(), url, setup.beans()));
    }

    /**
     * The same with these beans, and those that they inject, in Weld SE. Each message-driven bean reads its queue.
     *
     * @see #bean
     */
    public TestBroker withBeans(Class<?>... classes) {
        List<Class<?>> all =
                Stream.concat(setup.beans().stream(), Stream.of(classes)).toList();
        return new TestBroker(new TestSetup(setup.scripts(), setup.serverUrl(), all));
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        var started = new TestEnvironment(setup);
        environment = started;
        run = started.run();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TestEnvironment ending = environment;
        environment = null;
        run = null;
        if (ending != null) {
            ending.close();
        }
    }

    /** One of the beans of {@link #withBeans}. Its methods run in the transactions that a server would give them. */
    public <T> T bean(Class<T> type) {
        return environment().bean(type);
    }

    @Override
    public BrokerConnection createConnection() {
        return run().engine().createConnection();
    }

    /**
     * The broker's database, for the application's tables. In a handler or {@link #inTransaction}, what is done on its
     * connections commits with the broker's calls.
     */
    public DataSource dataSource() {
        return run().dataSource();
    }

    /** Runs an action in a new transaction, which commits unless the action throws. */
    public <E extends Exception> void inTransaction(Action<E> action) throws E {
        Transactions transactions = run().engine().store().transactions();
        transactions.begin(0);
        try {
            action.run();
            transactions.commit();
        } catch (Exception | Error e) {
            transactions.rollBack(e);
            throw e;
        }
    }

    /** Makes an object's handlers the reader of a queue, and checks them as a deployment would. */
    public void register(String queue, Object handlers) {
        run().register(ReaderSettings.of(queue), Program.of(handlers));
    }

    /**
     * Calls the registered handlers, on this thread, and does the broker's background work, until nothing more can
     * happen at this time. What a handler throws counts as a failed attempt; an {@link AssertionError} is also thrown
     * from here.
     */
    public void deliver() {
        run().deliver();
    }

    /** Moves the broker's clock forward, so that timers, delays, back-offs and lifetimes fall due. It calls no handler. */
    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new BrokerException("The clock cannot go back, and " + time + " is negative; give zero or more.");
        }
        run().engine().clock().advance(time);
        run().settle();
    }

    /** The time by the broker's clock. */
    public Instant now() {
        return Instant.ofEpochMilli(run().engine().clock().millis());
    }

    /** What a queue holds, in order of arrival, without receiving it. */
    public List<ReceivedMessage> messages(String queue) {
        return createConnection().queue(queue).peek(Integer.MAX_VALUE);
    }

    /** The messages that are failing, and the dead letters, oldest first. */
    public List<FailedMessage> failures() {
        run().awaitWorkers();
        return createConnection().admin().failures(Integer.MAX_VALUE);
    }

    TestEnvironment environment() {
        run();
        TestEnvironment own = environment;
        if (own == null) {
            throw new BrokerException("In a Spring test the beans are Spring's; inject them with @Autowired.");
        }
        return own;
    }

    private TestEngine run() {
        TestEngine running = run;
        if (running == null) {
            throw new BrokerException("This TestBroker runs only during a test and its @BeforeEach and @AfterEach"
                    + " methods; use it there, and keep it in a field marked @RegisterExtension.");
        }
        return running;
    }
}
