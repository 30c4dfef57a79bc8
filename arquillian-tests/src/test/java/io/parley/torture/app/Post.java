package io.parley.torture.app;

import io.parley.BrokerConnection;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.Message;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** One transaction's sends, each entered in the books. */
final class Post {
    private static final String REMINDED = Names.SITE + "/Single";

    private final Books books;
    private final RandomGenerator random;
    private final List<Long> batches = new ArrayList<>();
    private final List<Long> named = new ArrayList<>();
    private int deliveries;

    Post(Books books, RandomGenerator random) {
        this.books = books;
        this.random = random;
    }

    List<Long> batches() {
        return batches;
    }

    /** How many messages these sends should lead to, answers included. */
    int deliveries() {
        return deliveries;
    }

    void send(Dialog dialog, String type, int amount) throws SQLException {
        long batch = Letter.newBatch();
        dialog.sendAll(Letter.batch(type, batch, amount, random));
        enter(dialog.conversationId(), dialog.farService(), batch, amount);
        deliveries += type.equals(Names.ASK) ? amount : 0;
    }

    /** The sides have {@code more} turns between them, and then one ends the dialog. */
    void passTurn(Dialog dialog, int more) throws SQLException {
        long batch = Letter.newBatch();
        dialog.send(Letter.batch(Names.TURN, batch, 1, random).get(0).withHeader("more", Integer.toString(more)));
        enter(dialog.conversationId(), dialog.farService(), batch, 1);
    }

    void end(Dialog dialog) throws SQLException {
        String stream = Names.stream(dialog.conversationId(), dialog.farService());
        dialog.end();
        books.sent(stream, Letter.SIGNAL.batch(), 1);
    }

    void setTimer(Dialog dialog) throws SQLException {
        dialog.setTimer(Duration.ofMillis(random.nextInt(1, 2000)));
        books.sent(Names.stream(dialog.conversationId() + " timer", dialog.service()), Letter.SIGNAL.batch(), 1);
    }

    void sendWithKey(BrokerConnection connection, String to, String key, int amount) throws SQLException {
        long batch = Letter.newBatch();
        connection.channel(Names.CALLER, to, Names.CONTRACT).sendAll(keyed(batch, amount, key, Map.of()));
        enter(key, to, batch, amount);
    }

    /** Such a message has no order, so it is a stream of its own. */
    void sendWithoutKey(BrokerConnection connection, String to) throws SQLException {
        long batch = Letter.newBatch();
        String lane = "keyless " + batch;
        Message message = Letter.batch(Names.NOTE, batch, 1, random).get(0).withHeader("lane", lane);
        connection
                .channel(Names.CALLER, to, Names.CONTRACT)
                .send(random.nextBoolean() ? message : message.withDelay(Duration.ofMillis(random.nextInt(2000))));
        enter(lane, to, batch, 1);
    }

    /** A named message, which falls due about when it may be cancelled. */
    void schedule(BrokerConnection connection) throws SQLException {
        long batch = Letter.newBatch();
        String lane = "named " + batch;
        Message message = Letter.batch(Names.NOTE, batch, 1, random).get(0).withHeader("lane", lane);
        reminders(connection).schedule(lane, message.withDelay(Duration.ofMillis(random.nextInt(1, 200))));
        enter(lane, REMINDED, batch, 1);
        named.add(batch);
    }

    /** The batches of the named messages among these sends. */
    List<Long> named() {
        return named;
    }

    /** A cancellation that was in time is entered as the message's handling, so it must be the one or the other. */
    void cancel(BrokerConnection connection, long batch) throws SQLException {
        String lane = "named " + batch;
        if (reminders(connection).cancel(lane)) {
            books.handled(List.of(new Books.Handled(Names.stream(lane, REMINDED), new Letter(batch, 0))));
        }
    }

    /** Its subscriber must get all, whether it subscribes before or after. */
    void publishWithHistory(BrokerConnection connection, String key, int amount) throws SQLException {
        long batch = Letter.newBatch();
        connection.topic("Annals").publishAll(keyed(batch, amount, key, Map.of()));
        enter(key, Names.SITE + "/Grouped", batch, amount);
    }

    private static Channel reminders(BrokerConnection connection) {
        return connection.channel(Names.CALLER, REMINDED, Names.CONTRACT);
    }

    void publish(BrokerConnection connection, String key, int amount, boolean wide) throws SQLException {
        long batch = Letter.newBatch();
        connection.topic("Feed").publishAll(keyed(batch, amount, key, Map.of("audience", wide ? "wide" : "narrow")));
        enter(key, Names.SITE + "/Bulk", batch, amount);
        if (wide) {
            enter(key, Names.SITE + "/Pulled", batch, amount);
            enter(key, Names.PEER + "/Bulk", batch, amount);
        }
    }

    private List<Message> keyed(long batch, int amount, String key, Map<String, String> headers) {
        return Letter.batch(Names.NOTE, batch, amount, random).stream()
                .map(message -> message.withKey(key).withHeaders(headers))
                .toList();
    }

    private void enter(Object lane, String receiver, long batch, int amount) throws SQLException {
        books.sent(Names.stream(lane, receiver), batch, amount);
        batches.add(batch);
        deliveries += amount;
    }
}
