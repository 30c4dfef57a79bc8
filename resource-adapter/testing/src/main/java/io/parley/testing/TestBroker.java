package io.parley.testing;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.FailedMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.script.ScriptSource;
import io.parley.engine.store.Transactions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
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

    private final Supplier<List<ScriptSource>> scripts;
    private volatile @Nullable Run run;

    private TestBroker(Supplier<List<ScriptSource>> scripts) {
        this.scripts = scripts;
    }

    /** With the definitions of each {@code META-INF/broker.sql} and {@code META-INF/broker/} on the class path. */
    public static TestBroker fromClasspath() {
        return new TestBroker(ClasspathScripts::standard);
    }

    /** With the definitions of these resources of the class path, in order. */
    public static TestBroker fromResources(String... names) {
        List<String> all = List.of(names);
        return new TestBroker(() -> all.stream().map(ClasspathScripts::named).toList());
    }

    /** With the definitions of this script. */
    public static TestBroker fromScript(String script) {
        return new TestBroker(() -> List.of(ScriptSource.of("script", script)));
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        run = new Run(scripts.get());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Run ending = run;
        run = null;
        if (ending != null) {
            ending.close();
        }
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
        run().register(ReaderSettings.of(queue), handlers);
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

    private Run run() {
        Run running = run;
        if (running == null) {
            throw new BrokerException("This TestBroker runs only during a test and its @BeforeEach and @AfterEach"
                    + " methods; use it there, and keep it in a field marked @RegisterExtension.");
        }
        return running;
    }
}
