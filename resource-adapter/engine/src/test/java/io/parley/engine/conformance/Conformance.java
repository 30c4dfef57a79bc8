package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.BrokerQueue;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.Side;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Session;
import io.parley.engine.testing.Step;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import io.parley.engine.testing.Unchecked;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/**
 * Gives each test, on each database, a broker with {@link SharedDatabase#DEFINITIONS} and nothing else, and a
 * vocabulary. A call outside {@link #one}, {@link #other} and the like commits at once.
 */
@ParameterizedClass(name = "{0}")
@OnEachDatabase
@Timeout(300)
public abstract class Conformance {
    /** Background work runs only when a test asks, and no poll can hide a missed wake-up. */
    public static final EngineSettings BY_HAND =
            EngineSettings.DEFAULT.withHousekeeping(false).withPollInterval(ofHours(1));

    public static final String CLIENT = "ClientQueue";
    public static final String SERVER = "ServerQueue";
    public static final int ALL = 1000;

    /** Both sides of a dialog. */
    public record Talk(Dialog client, Dialog server) {}

    @Parameter
    protected DatabaseKind kind;

    protected TestDatabase database;
    protected TestPlatform platform;
    protected Engine engine;
    protected Session one;
    protected Session other;

    private final List<Gate> gates = new ArrayList<>();

    @BeforeEach
    protected void startBroker() throws Exception {
        database = SharedDatabase.of(kind).reset();
        platform = newPlatform();
        engine = Engine.start(BY_HAND, platform.host());
        one = platform.newSession();
        other = platform.newSession();
    }

    @AfterEach
    protected void stopBroker() throws Exception {
        if (platform == null) {
            return;
        }
        gates.forEach(Gate::open);
        try (TestPlatform host = platform) {
            try (Engine running = engine) {
                host.closeSessions();
            }
            eventually(() -> assertThat(host.connectionsInUse())
                    .as("connections after close")
                    .isZero());
        }
    }

    protected TestPlatform newPlatform() throws SQLException {
        return new TestPlatform(database);
    }

    /** Replaces the engine. Its clock starts at the real time again, and old dialogs need {@link #again}. */
    protected void restart(EngineSettings settings) {
        engine.close();
        engine = Engine.start(settings, platform.host());
    }

    protected void restart() {
        restart(BY_HAND);
    }

    protected BrokerConnection broker() {
        return engine.createConnection();
    }

    protected BrokerAdmin admin() {
        return broker().admin();
    }

    protected BrokerQueue queue(String name) {
        return broker().queue(name);
    }

    protected void ddl(String script) {
        admin().execute(script);
    }

    protected DialogBuilder newDialog() {
        return broker().newDialog("Client", "Server").contract("Talk");
    }

    protected Dialog begin() {
        return newDialog().begin();
    }

    /** A dialog whose first message has been sent and received. */
    protected Talk open(DialogBuilder dialog) {
        Dialog client = send(dialog.begin(), "hello");
        Dialog server = target(client);
        assertThat(labels(platform.inTransaction(() -> queue(SERVER).receive(server, ALL))))
                .containsExactly("hello");
        return new Talk(client, server);
    }

    protected Talk open() {
        return open(newDialog());
    }

    protected Dialog target(Dialog initiator) {
        return broker().findDialog(initiator.conversationId(), Side.TARGET).orElseThrow();
    }

    protected Dialog again(Dialog dialog) {
        return broker().dialog(dialog.handle());
    }

    public static Message note(String text) {
        return Message.of("Note", Body.text(text));
    }

    public static Dialog send(Dialog dialog, String... texts) {
        for (String text : texts) {
            dialog.send(note(text));
        }
        return dialog;
    }

    /** One RECEIVE, committed. */
    protected List<ReceivedMessage> take(String queue) {
        return platform.inTransaction(() -> queue(queue).receive(ALL));
    }

    /** One RECEIVE in a session's open transaction. */
    protected List<String> take(Session session, String queue) {
        return session.call(() -> labels(queue(queue).receive(ALL)));
    }

    /** Receives until nothing is ready. */
    protected List<String> drain(String queue) {
        var all = new ArrayList<String>();
        while (all.addAll(platform.inTransaction(() -> labels(queue(queue).receive(ALL))))) {
            assertThat(all).hasSizeLessThan(100_000);
        }
        return all;
    }

    public static List<String> labels(List<ReceivedMessage> messages) {
        return messages.stream().map(Conformance::label).toList();
    }

    /** An application message's text, or "end", "timer" or "error" with its code. */
    public static String label(ReceivedMessage message) {
        return switch (message.type()) {
            case MessageTypes.END_DIALOG -> "end";
            case MessageTypes.DIALOG_TIMER -> "timer";
            case MessageTypes.ERROR -> "error " + message.error().orElseThrow().code();
            default -> message.body().asText();
        };
    }

    protected List<FailedMessage> failures() {
        settle();
        return admin().failures(100_000);
    }

    /** The dead letters, labelled as messages are. */
    protected List<String> deadLetters() {
        return failures().stream()
                .filter(failure -> failure.state() == State.DEAD_LETTER)
                .map(FailedMessage::message)
                .map(message -> message.type().equals(MessageTypes.ERROR)
                        ? message.body().asText().replaceFirst("(?s).*<Code>(-?\\d+)<.*", "error $1")
                        : message.body().asText())
                .toList();
    }

    /** Does the background work that is due, and waits for the readers to run out of work. */
    protected void settle() {
        awaitIdle();
        engine.runHousekeeping();
        awaitIdle();
    }

    protected void awaitIdle() {
        eventually(() -> assertThat(platform.workers().isIdle())
                .as("idle, with %s", platform.workers().running())
                .isTrue());
    }

    protected void advance(Duration time) {
        awaitIdle();
        engine.clock().advance(time);
        settle();
    }

    /** An application's write, in the calling thread's transaction. */
    protected void record(String entry) {
        Unchecked.call(() -> platform.update("INSERT INTO ledger VALUES (?)", entry));
    }

    protected List<String> ledger() {
        return database.column("SELECT entry FROM ledger");
    }

    /** Starts one reader on an object's handlers. */
    protected Readers activate(String queue, Object handlers) {
        return activate(new ReaderSettings(queue, 1, 100, 1, 0), handlers);
    }

    protected Readers activate(ReaderSettings settings, Object handlers) {
        return engine.activate(settings, Program.of(handlers));
    }

    /** A gate that opens at the end of the test, if not before. */
    protected Gate newGate() {
        var gate = new Gate();
        gates.add(gate);
        return gate;
    }

    /** Sets ServerQueue's POISON_MESSAGE_HANDLING. */
    protected void poison(String options) {
        ddl("ALTER QUEUE ServerQueue WITH POISON_MESSAGE_HANDLING (" + options + ")");
    }

    protected void assertNothingIsLeft() {
        settle();
        assertThat(SharedDatabase.of(kind).leftovers()).isEmpty();
    }

    /** Asserts the dead letters, in any order, and that nothing is left once they are discarded. */
    protected void assertOnlyDeadLettersAreLeft(String... labels) {
        assertThat(deadLetters()).containsExactlyInAnyOrder(labels);
        admin().discard(failures().stream().map(FailedMessage::id).toList());
        assertNothingIsLeft();
    }

    /** Asserts that a call fails with this number, or any if 0, and with these words in its message. */
    public static void assertRefused(int number, Step call, String... words) {
        assertThatThrownBy(call::run).isInstanceOfSatisfying(BrokerException.class, e -> {
            if (number != 0) {
                assertThat(e.errorNumber()).as(e.getMessage()).isEqualTo(number);
            }
            assertThat(words).allSatisfy(word -> assertThat(e.getMessage()).contains(word));
        });
    }

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(ofMillis(3))
                .atMost(Pending.PATIENCE)
                .untilAsserted(assertion);
    }
}
