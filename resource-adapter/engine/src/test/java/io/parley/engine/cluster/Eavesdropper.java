package io.parley.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.Pending;
import io.parley.engine.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Hears what servers tell each other, and can pass for one. */
final class Eavesdropper implements AutoCloseable {
    private final Connection connection;
    private final UUID id = UUID.randomUUID();
    private final Deque<PGNotification> heard = new ArrayDeque<>();

    Eavesdropper(TestDatabase database) throws SQLException {
        connection = database.connect();
        connection.createStatement().execute("LISTEN parley_wakeups");
    }

    void announce(String kind) throws SQLException {
        say(kind + " " + id + " " + Long.MAX_VALUE);
    }

    void say(String payload) throws SQLException {
        connection.createStatement().execute("NOTIFY parley_wakeups, '" + payload + "'");
    }

    /** The next notice of this kind from a real server. */
    PGNotification await(String kind) throws SQLException {
        while (true) {
            PGNotification notice = next();
            if (notice.getParameter().startsWith(kind) && !notice.getParameter().contains(id.toString())) {
                return notice;
            }
        }
    }

    /** The news that have been sent until now. Notices come in the order of their commits. */
    List<String> news() throws SQLException {
        say("end");
        List<String> news = new ArrayList<>();
        for (String text = next().getParameter(); !text.equals("end"); text = next().getParameter()) {
            if (text.startsWith("NEWS")) {
                news.add(text);
            }
        }
        return news;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private PGNotification next() throws SQLException {
        if (heard.isEmpty()) {
            PGNotification[] notices =
                    connection.unwrap(PGConnection.class).getNotifications((int) Pending.PATIENCE.toMillis());
            assertThat(notices).as("notices").isNotEmpty();
            Collections.addAll(heard, notices);
        }
        return heard.remove();
    }
}
