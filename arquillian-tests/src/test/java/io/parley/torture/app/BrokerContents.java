package io.parley.torture.app;

import io.parley.BrokerAdmin;
import io.parley.FailedMessage;
import io.parley.it.app.Ledger;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** What the broker still holds, by its public views. The application copies that into a table of its own. */
record BrokerContents(Books books) {
    private static final int LONGEST = 2000;
    private static final int MOST_DEAD_LETTERS = 100_000;
    /** Views, with the columns that say which row it is. */
    private static final Map<String, String> VIEWS = Map.of(
            "queue_messages", "queue_name, conversation_handle, message_sequence_number, message_type_name",
            "transmission_queue", "to_service_name, conversation_handle, message_sequence_number, transmission_status",
            "dead_letters", "to_service_name, to_conversation_handle, message_sequence_number, reason",
            "conversation_endpoints", "far_service, conversation_id, conversation_handle, state_desc",
            "conversation_groups", "conversation_group_id");

    /** Of the application's; the broker's own queue has the timers that renew channels. */
    long messages() throws SQLException {
        return count("queue_messages WHERE queue_name <> 'ServiceBrokerQueue'")
                + count("transmission_queue")
                + count("scheduled_messages")
                + count("subscriptions WHERE lag_messages > 0");
    }

    long everything() throws SQLException {
        long total = 0;
        for (String view : VIEWS.keySet()) {
            total += count(view);
        }
        return total;
    }

    void take() throws SQLException {
        Ticks.expect(books);
        // No send matches these, so the checker reports them as duplicated.
        for (String id : books.rows("SELECT id FROM torture_first_call GROUP BY id HAVING COUNT(*) > 1")) {
            books.handled(List.of(new Books.Handled("second first call of " + id, Letter.SIGNAL)));
        }
        books.update("DELETE FROM torture_leftover");
        for (Map.Entry<String, String> view : VIEWS.entrySet()) {
            String query =
                    "SELECT " + view.getValue() + " FROM " + Ledger.ofBroker(view.getKey()) + Names.WITHOUT_WAITING;
            for (String row : books.rows(query)) {
                String detail = Names.SITE + " " + view.getKey() + ": " + row;
                books.update(
                        "INSERT INTO torture_leftover VALUES (?)",
                        detail.substring(0, Math.min(detail.length(), LONGEST)));
            }
        }
    }

    /** Notes which message each dead letter is. */
    void takeDeadLetters(BrokerAdmin admin) throws SQLException {
        books.update("DELETE FROM torture_dead");
        for (FailedMessage failure : admin.failures(MOST_DEAD_LETTERS)) {
            if (failure.state() == FailedMessage.State.DEAD_LETTER) {
                Letter letter = Letter.read(failure.message().body().asBytes());
                String lane =
                        failure.message().key().orElse(failure.conversationId().toString());
                books.update("INSERT INTO torture_dead VALUES (?, ?, ?)", lane, letter.batch(), letter.item());
            }
        }
    }

    private long count(String view) throws SQLException {
        return books.number("SELECT COUNT(*) FROM " + Ledger.ofBroker(view));
    }
}
