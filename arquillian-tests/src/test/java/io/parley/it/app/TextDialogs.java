package io.parley.it.app;

import static io.parley.it.app.ServerTransactions.inTransaction;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.MessageTypes;
import io.parley.QueueStatus;
import io.parley.ReceivedMessage;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Short forms of broker calls, for texts on the DEFAULT contract. */
public final class TextDialogs {
    private static final Duration WAIT = Duration.ofSeconds(60);

    private final BrokerConnectionFactory factory;

    public TextDialogs(BrokerConnectionFactory factory) {
        this.factory = factory;
    }

    /** On the server's first broker. */
    public TextDialogs() {
        // Looked up late, since Arquillian also makes an instance of each test class outside the server.
        this(() -> ServerTransactions.<BrokerConnectionFactory>lookUp("java:/eis/parley")
                .createConnection());
    }

    public static void say(Dialog dialog, String text) {
        dialog.send(MessageTypes.DEFAULT, Body.text(text));
    }

    public <T> T with(Function<BrokerConnection, T> use) {
        try (BrokerConnection connection = factory.createConnection()) {
            return use.apply(connection);
        }
    }

    public Dialog begin(String from, String to) {
        return with(connection -> connection.newDialog(from, to).begin());
    }

    /** Begins a dialog and sends a text on it. */
    public Dialog send(String from, String to, String text) {
        Dialog dialog = begin(from, to);
        say(dialog, text);
        return dialog;
    }

    /** Waits for the next message of a queue, and commits its receipt. */
    public ReceivedMessage receive(String queue) throws Exception {
        return only(() -> with(connection -> connection.queue(queue).receive(1, WAIT)));
    }

    /** Waits for the next message of one dialog, and commits its receipt. */
    public ReceivedMessage receive(String queue, Dialog dialog) throws Exception {
        return only(() -> with(connection -> connection.queue(queue).receive(dialog, 1, WAIT)));
    }

    private static ReceivedMessage only(Callable<List<ReceivedMessage>> receive) throws Exception {
        return inTransaction(receive).stream().findFirst().orElseThrow(() -> new TimeoutException("No message came"));
    }

    /** The texts that wait in a queue for one side of a dialog. */
    public List<String> waiting(String queue, Dialog dialog) {
        return with(connection -> connection.queue(queue).peek(1000)).stream()
                .filter(message -> message.conversationHandle().equals(dialog.handle()))
                .map(message -> message.body().asText())
                .toList();
    }

    public QueueStatus status(String queue) {
        return with(connection -> connection.admin().queueStatus(queue));
    }

    /** The failing messages and dead letters of one conversation. */
    public List<FailedMessage> failures(String queue, Dialog dialog) {
        UUID conversation = dialog.conversationId();
        return with(connection -> connection.admin().failures(queue, 1000)).stream()
                .filter(failure -> failure.conversationId().equals(conversation))
                .toList();
    }
}
