package io.parley.adoption.trial;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageSelector;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** What a test can ask of an application, by a message. Each host wraps it in beans of its own kind. */
public final class Trial {
    /** Runs work in a new transaction, by the host's usual means. */
    public interface NewTransaction {
        void run(Runnable work);
    }

    /** Unchecked, so that an EJB container wraps it. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal(String note) {
            super("The trial refuses " + note);
        }
    }

    /** Gives the application's connection, as it would get one anywhere else. */
    public interface Database {
        Connection connect() throws SQLException;
    }

    public static final int POOL_SIZE = 40;

    private static final long HANG_MILLIS = 600_000;
    private static final long SLOW_MILLIS = 4_000;

    private final BrokerConnectionFactory broker;
    private final Database database;
    private final NewTransaction newTransaction;

    public Trial(BrokerConnectionFactory broker, Database database, NewTransaction newTransaction) {
        this.broker = broker;
        this.database = database;
        this.newTransaction = newTransaction;
    }

    /** A command is a verb, a space and a note. */
    public void obey(String command, Dialog dialog) throws IOException, InterruptedException {
        String verb = command.split(" ", 2)[0];
        String note = command.split(" ", 2)[1];
        if (verb.startsWith("begin")) {
            begin(note, verb.equals("begin-and-fail"));
            return;
        }
        System.out.println("TRIAL obeys " + command);
        writeAndSend(note, dialog);
        switch (verb) {
            case "fail" -> throw new Refusal(note);
            case "fail-checked" -> throw new IOException("The trial refuses " + note);
            case "swallow" -> swallowAnError();
            case "disconnect" -> disconnectAndGoOn(note);
            case "dawdle" -> Thread.sleep(SLOW_MILLIS);
            case "hang" -> hangWhileAskedTo();
            case "prepare" -> prepareFeatures();
            case "conclude" -> concludeFeatures();
            default -> {}
        }
    }

    /** The work of a leased handler. It leaves a row that no rollback or kill takes back, and hangs the first time. */
    public String runErrand(String note, ReceivedMessage message) throws SQLException, InterruptedException {
        exists("INSERT INTO trial (note, seen) VALUES ('called " + message.messageId() + "', 0) RETURNING seen");
        if (!message.mayHaveRun()) {
            System.out.println("TRIAL on an errand");
            Thread.sleep(HANG_MILLIS);
        }
        return note + ", which may have run";
    }

    /** What follows in the transaction that consumes the message. */
    public void report(String result, Dialog dialog) {
        writeAndSend(result, dialog);
    }

    /** Stops the broker when a line is typed, and then does {@link #borrowAll}. */
    public static void stopWhenTold(Runnable stop, DataSource pool) {
        var listener = new Thread(() -> {
            try {
                if (System.in.read() >= 0) {
                    stop.run();
                    borrowAll(pool);
                    // The JVM stays, to be looked at.
                    System.in.readAllBytes();
                }
            } catch (IOException | SQLException e) {
                throw new IllegalStateException(e);
            }
        });
        listener.setDaemon(false);
        listener.start();
    }

    /** Says whether a pool still has all its connections. */
    public static void borrowAll(DataSource pool) throws SQLException {
        List<Connection> borrowed = new ArrayList<>();
        try {
            while (borrowed.size() < POOL_SIZE) {
                Connection connection = pool.getConnection();
                borrowed.add(connection);
                connection.createStatement().close();
            }
        } finally {
            System.out.println("TRIAL borrowed " + borrowed.size());
            for (Connection connection : borrowed) {
                connection.close();
            }
        }
    }

    /** Leaves work for the broker's background, and asks this application for a reply. */
    private void prepareFeatures() {
        try (BrokerConnection connection = broker.createConnection()) {
            Channel tester = connection.channel("Trial", "Tester", "DEFAULT");
            tester.schedule("kept", text("replaced").withDelay(Duration.ofDays(1)));
            tester.schedule("kept", text("named").withDelay(Duration.ofMillis(100)));
            tester.schedule("dropped", text("cancelled").withDelay(Duration.ofDays(1)));
            tester.send(text("stale").withTimeToLive(Duration.ofMillis(100)));
            connection.topic("Journal").publish(text("history").withKey("k"));
            Dialog forgotten =
                    connection.newDialog("Trial", "Tester").groupKey("customer").begin();
            forgotten.send(text("private"));
            forgotten.end();
            connection
                    .newDialog("Trial", "Trial")
                    .request(text("note asked"), Duration.ofMinutes(2))
                    .whenComplete((reply, failure) ->
                            tell(failure == null ? "replied " + reply.body().asText() : failure.toString()));
        }
    }

    private void concludeFeatures() {
        try (BrokerConnection connection = broker.createConnection()) {
            BrokerAdmin admin = connection.admin();
            admin.execute("CREATE SUBSCRIPTION Late ON TOPIC Journal TO SERVICE 'Tester' START FROM EARLIEST");
            connection.topic("Journal").publish(text("live").withKey("k"));
            MessageSelector customer = MessageSelector.groupKey("customer");
            tell("found " + admin.find(customer, 9).size() + ", erased " + admin.erase(customer));
            tell("in time " + connection.channel("Trial", "Tester", "DEFAULT").cancel("dropped"));
        }
    }

    private void tell(String text) {
        try (BrokerConnection connection = broker.createConnection()) {
            connection.channel("Trial", "Tester", "DEFAULT").send(text(text));
        }
    }

    private static Message text(String text) {
        return Message.of(MessageTypes.DEFAULT, Body.text(text));
    }

    private void begin(String note, boolean thenFail) {
        try {
            newTransaction.run(() -> {
                try (BrokerConnection connection = broker.createConnection()) {
                    writeAndSend(note, connection.newDialog("Trial", "Tester").begin());
                }
                if (thenFail) {
                    throw new Refusal(note);
                }
            });
        } catch (RuntimeException e) {
            if (!thenFail) {
                throw e;
            }
        }
    }

    /** The row says whether its own session sees the message, which no other could before the commit. */
    private void writeAndSend(String note, Dialog dialog) {
        dialog.send(MessageTypes.DEFAULT, Body.text(note));
        String sql = "INSERT INTO trial (note, seen) SELECT ?, COUNT(*) FROM parley.queue_messages"
                + " WHERE queue_name = 'Replies' AND message_body = ?";
        try (Connection connection = database.connect();
                PreparedStatement insert = connection.prepareStatement(sql)) {
            insert.setString(1, note);
            insert.setBytes(2, note.getBytes(StandardCharsets.UTF_8));
            insert.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void swallowAnError() {
        try {
            exists("SELECT 1 / 0");
        } catch (SQLException e) {
            System.out.println("TRIAL swallowed " + e.getSQLState());
        }
    }

    /** A pool must not hand out a fresh connection, on which the rest would commit. */
    private void disconnectAndGoOn(String note) {
        try {
            exists("SELECT pg_terminate_backend(pg_backend_pid())");
        } catch (SQLException lost) {
            try {
                exists("INSERT INTO trial (note, seen) VALUES ('" + note + "', 0) RETURNING seen");
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private void hangWhileAskedTo() throws InterruptedException {
        try {
            if (exists("SELECT 1 FROM hang")) {
                System.out.println("TRIAL hanging");
                Thread.sleep(HANG_MILLIS);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private boolean exists(String query) throws SQLException {
        try (Connection connection = database.connect();
                PreparedStatement select = connection.prepareStatement(query);
                ResultSet rows = select.executeQuery()) {
            return rows.next();
        }
    }
}
