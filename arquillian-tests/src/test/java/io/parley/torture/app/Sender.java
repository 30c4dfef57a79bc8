package io.parley.torture.app;

import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.TransientBrokerException;
import io.parley.it.app.ServerTransactions;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/** One transaction of the traffic. What it sends, where to, and whether it commits, follow from the seed. */
final class Sender {
    private static final List<String> TARGETS = List.of("Single", "Single", "Grouped", "Pulled", "Leased");
    private static final int LINES = 8;
    /** Keys come round again after so many epochs, which is about when the broker renews their idle dialogs. */
    private static final int KEYS = 12;

    private static final int COMMITS_BEFORE_SUBSCRIBING = 500;
    private static final AtomicInteger COMMITS = new AtomicInteger();

    private final Books books;
    private final BrokerConnection connection;
    private final RandomGenerator random;
    private final Post post;

    Sender(Books books, BrokerConnection connection, RandomGenerator random) {
        this.books = books;
        this.connection = connection;
        this.random = random;
        this.post = new Post(books, random);
    }

    /** A line is a dialog that stays open, and that any server's senders use in turn. */
    static void createLines(Books books) throws SQLException {
        books.update("CREATE TABLE torture_line (slot INTEGER PRIMARY KEY, uses INTEGER, handle VARCHAR(36))");
        for (int slot = 0; slot < 2 * LINES; slot++) {
            books.update("INSERT INTO torture_line VALUES (?, 0, '')", slot);
        }
    }

    /** Returns how many deliveries will follow. One transaction in ten rolls back. */
    int run(boolean bulk, int epoch) throws Exception {
        TransactionManager manager = ServerTransactions.manager();
        boolean stalls = Stalls.SENDERS.take();
        manager.setTransactionTimeout(stalls ? Stalls.SENDER_SECONDS : 0);
        try {
            manager.begin();
            Stalls.SENDERS.around(stalls, () -> send(bulk, epoch));
            if (random.nextInt(10) > 0) {
                manager.commit();
                Pulse.beat(Pulse.SENDING);
                followUp();
                return post.deliveries();
            }
        } finally {
            manager.setTransactionTimeout(0);
            if (manager.getTransaction() != null) {
                manager.rollback();
            }
        }
        for (long batch : post.batches()) {
            books.withdrawn(batch);
        }
        return 0;
    }

    /** Sends the other broker a note, on a line or with a key. A line whose dialog has failed gets a new one next time. */
    void sendOnLane(int lane) throws Exception {
        String to = Names.PEER + (lane % 4 < 2 ? "/Bulk" : "/Grouped");
        try {
            ServerTransactions.inTransaction(() -> {
                if (lane % 2 == 0) {
                    post.send(openLine(lane, to), Names.NOTE, 1);
                } else {
                    post.sendWithKey(connection, to, Names.SITE + " lane " + lane, 1);
                }
            });
        } catch (TransientBrokerException e) {
            throw e;
        } catch (BrokerException e) {
            setLine(lane, "");
            throw e;
        }
    }

    /** Lets every line come to its end, stops the schedule, and sees that the history has its subscriber. */
    void hangUp() throws Exception {
        Ticks.stop(connection.admin());
        subscribe();
        for (int slot = 0; slot < 2 * LINES; slot++) {
            int line = slot;
            ServerTransactions.inTransaction(() -> {
                Optional<Dialog> dialog = takeLine(line);
                if (dialog.isPresent()) {
                    hangUp(line, dialog.get());
                }
            });
        }
    }

    /** Tries to cancel half of the named messages. Once there is some history, it gets its subscriber. */
    private void followUp() throws Exception {
        for (long batch : post.named()) {
            if (random.nextBoolean()) {
                ServerTransactions.inTransaction(() -> post.cancel(connection, batch));
            }
        }
        if (COMMITS.incrementAndGet() == COMMITS_BEFORE_SUBSCRIBING) {
            subscribe();
        }
    }

    private void subscribe() {
        connection
                .admin()
                .apply("CREATE SUBSCRIPTION Latecomer ON TOPIC Annals TO SERVICE '" + Names.SITE
                        + "/Grouped' START FROM EARLIEST");
    }

    private void send(boolean bulk, int epoch) throws SQLException {
        boolean far = random.nextInt(bulk ? 10 : 4) == 0;
        String site = far ? Names.PEER : Names.SITE;
        String to = site + "/" + (bulk ? "Bulk" : TARGETS.get(random.nextInt(TARGETS.size())));
        int amount = bulk ? random.nextInt(100, 400) : random.nextInt(4) / 3 + 1;
        String key = Names.SITE + (bulk ? " bulk " : " ") + (epoch + random.nextInt(3)) % KEYS;
        switch (random.nextInt(bulk ? 6 : 10)) {
            case 0, 1 -> speakOnLine(random.nextInt(LINES) + (bulk ? LINES : 0), to, amount);
            case 2, 3 -> post.sendWithKey(connection, to, "channel " + key, amount);
            case 4, 5 -> post.publish(connection, "topic " + key, amount, far);
            case 6 -> post.sendWithoutKey(connection, to);
            case 7 -> post.schedule(connection);
            case 8 -> post.publishWithHistory(connection, "annals " + key, amount);
            default -> {
                Dialog dialog = begin(to);
                post.send(dialog, Names.ASK, amount);
                post.passTurn(dialog, random.nextInt(3));
            }
        }
    }

    private Dialog openLine(int slot, String to) throws SQLException {
        Dialog dialog = takeLine(slot).orElse(null);
        if (dialog == null) {
            dialog = begin(to);
            setLine(slot, dialog.handle().toString());
        }
        return dialog;
    }

    private void speakOnLine(int slot, String to, int amount) throws SQLException {
        Dialog dialog = openLine(slot, to);
        post.send(dialog, random.nextBoolean() ? Names.ASK : Names.NOTE, amount);
        if (random.nextInt(20) == 0) {
            hangUp(slot, dialog);
        }
    }

    private void hangUp(int slot, Dialog dialog) throws SQLException {
        post.passTurn(dialog, random.nextInt(2));
        setLine(slot, "");
    }

    private Optional<Dialog> takeLine(int slot) throws SQLException {
        books.update("UPDATE torture_line SET uses = uses + 1 WHERE slot = ?", slot);
        return books.rows("SELECT handle FROM torture_line WHERE slot = ?", slot).stream()
                .filter(handle -> !handle.isEmpty())
                .map(handle -> connection.dialog(UUID.fromString(handle)))
                .findFirst();
    }

    private void setLine(int slot, String handle) throws SQLException {
        books.update("UPDATE torture_line SET handle = ? WHERE slot = ?", handle, slot);
    }

    /** Sealed if there is a binding for the service. Half of all dialogs share a few groups. */
    private Dialog begin(String to) {
        DialogBuilder builder =
                connection.newDialog(Names.CALLER, to).contract(Names.CONTRACT).encryption(false);
        return (random.nextBoolean() ? builder : builder.groupKey("group " + random.nextInt(LINES))).begin();
    }
}
