package io.parley.torture.app;

import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.it.app.ServerTransactions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/** What every service does with its messages: enters them in the books, answers, and now and then fails afterwards. */
record Receiver(Books books) {
    /** A failure that is part of the traffic. */
    static final class Deliberate extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Deliberate() {
            super("Failing on purpose", null, false, false);
        }
    }

    /** An explicit RECEIVE, in a transaction of its own. Returns how many messages it took. */
    int pull(BrokerConnection connection) throws Exception {
        return ServerTransactions.inTransaction(() -> {
            List<ReceivedMessage> messages = connection.queue("PulledQueue").receive(100, Duration.ofMillis(200));
            if (!messages.isEmpty()) {
                handle(messages);
            }
            return messages.size();
        });
    }

    /** In the transaction of a service program, which may be made to time out. */
    void deliver(List<ReceivedMessage> messages) throws Exception {
        Stalls.HANDLERS.around(Stalls.HANDLERS.take(), () -> handle(messages));
    }

    private void handle(List<ReceivedMessage> messages) throws Exception {
        RandomGenerator random = ThreadLocalRandom.current();
        var post = new Post(books, random);
        books.handled(messages.stream().map(Receiver::entry).toList());
        int questions = 0;
        for (int i = 0; i < messages.size(); i++) {
            ReceivedMessage message = messages.get(i);
            if (!message.type().equals(Names.ASK)) {
                react(message, post, random);
            } else if (isFollowedByQuestion(messages, i)) {
                questions++;
            } else {
                post.send(message.dialog(), Names.NOTE, questions + 1);
                questions = 0;
            }
        }
        if (random.nextInt(200) == 0) {
            throw new Deliberate();
        }
        ReceivedMessage first = messages.get(0);
        Pulse.beatAtCommit(first.service(), first.dialog().farService().startsWith(Names.PEER));
    }

    private static boolean isFollowedByQuestion(List<ReceivedMessage> messages, int index) {
        return index + 1 < messages.size()
                && messages.get(index + 1).type().equals(Names.ASK)
                && messages.get(index + 1)
                        .conversationHandle()
                        .equals(messages.get(index).conversationHandle());
    }

    /** A side ends only when the other has nothing more to say, so no message is unread at the end. */
    private static void react(ReceivedMessage message, Post post, RandomGenerator random) throws SQLException {
        Dialog dialog = message.dialog();
        switch (message.type()) {
            case Names.TURN -> {
                int more = Integer.parseInt(message.headers().get("more"));
                if (more > 0) {
                    post.send(dialog, Names.ASK, 1);
                    post.passTurn(dialog, more - 1);
                } else if (random.nextInt(4) == 0) {
                    post.setTimer(dialog);
                } else {
                    post.end(dialog);
                }
            }
            case MessageTypes.DIALOG_TIMER -> post.end(dialog);
            case MessageTypes.END_DIALOG, MessageTypes.ERROR -> {
                // For a service program, the adapter does this.
                if (message.service().endsWith("/Pulled")) {
                    dialog.end();
                }
            }
            default -> {}
        }
    }

    /** The stream is where the broker says that the message came from, so a misdelivered one matches no send. */
    static Books.Handled entry(ReceivedMessage message) {
        String lane = message.key()
                .or(() -> Optional.ofNullable(message.headers().get("lane")))
                .orElseGet(() -> message.dialog().conversationId().toString());
        String service = message.service();
        return switch (message.type()) {
            case MessageTypes.END_DIALOG -> new Books.Handled(Names.stream(lane, service), Letter.SIGNAL);
            case MessageTypes.DIALOG_TIMER -> new Books.Handled(Names.stream(lane + " timer", service), Letter.SIGNAL);
            case Names.TICK -> Ticks.entry(message.dueTime().orElseThrow());
            case MessageTypes.ERROR ->
                new Books.Handled(
                        Names.stream(
                                lane + " error " + message.error().orElseThrow().code(), service),
                        Letter.SIGNAL);
            default ->
                new Books.Handled(
                        Names.stream(lane, service), Letter.read(message.body().asBytes()));
        };
    }
}
