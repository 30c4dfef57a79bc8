package io.parley.it.console;

import io.parley.it.app.Ledger;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/**
 * Copies the first message of every dialog by SQL, until each has {@link #COPIES}. It parks that message, and gives each
 * dialog {@link #LETTERS} dead letters and an entry in the audit. Half of the dialogs have delays too. The adapter must be
 * stopped.
 */
@WebServlet("/multiply")
public class MessageCopier extends HttpServlet {
    static final int COPIES = 128;
    static final int LETTERS = 12;

    private static final long serialVersionUID = 1L;
    private static final String SAME =
            "handle, attempts, held_until, has_failure, queue_id, priority, due, enqueued_at, not_before, type_name, body_length, body";
    private static final String DOUBLE = "INSERT INTO parley.message (place, sequence_number, arrival, " + SAME + ")"
            + " SELECT place + %1$d, place + %1$d, arrival + %1$d * 100000, " + SAME + " FROM parley.message";

    private static final String TRACE = "\tat com.example.Silo.store(Silo.java:1)\n".repeat(40);
    private static final String PARK = """
            INSERT INTO %s (handle, place, id, state, attempts, failed_at, cause, reason, stack_trace, queue_id)
            SELECT handle, place, handle, 'PARKED', 1, enqueued_at, 'java.io.IOException', 'It is full', '%s', queue_id
            FROM %s""";
    private static final String HOLD = "UPDATE %s SET due = %d";
    private static final String DELAY =
            "UPDATE %s SET due = enqueued_at + 86400000, not_before = enqueued_at + 86400000 WHERE MOD(arrival, 2) = 0";
    private static final String AUDIT = """
            INSERT INTO %s (id, started_at, tick, user_name, address, action, affected, finished, kept_original)
            SELECT handle, enqueued_at, arrival, 'chef', '127.0.0.1', 'pause queue Silo', 0, true, false FROM %s""";
    private static final String LETTER = """
            INSERT INTO %s (id, handle, sequence_number, failed_at, cause, stack_trace, arrived, queue_name, from_service,
                to_service, contract_name, attempts, reason, enqueued_at, not_before, type_name, body_length)
            VALUES (?, ?, ?, ?, ?, ?, true, 'Silo', 'Waiter', 'Silo', 'DEFAULT', 1, 'It is damp', 0, 0, 'DEFAULT', 0)""";

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try (Connection database =
                        InitialContext.<DataSource>doLookup("java:/jdbc/parley").getConnection();
                Statement sql = database.createStatement()) {
            sql.execute(PARK.formatted(Ledger.ofBroker("failure"), TRACE, Ledger.ofBroker("message")));
            addDeadLetters(database, sql);
            sql.execute(AUDIT.formatted(Ledger.ofBroker("audit_entry"), Ledger.ofBroker("message")));
            sql.execute(HOLD.formatted(Ledger.ofBroker("message"), Long.MAX_VALUE));
            sql.execute(DELAY.formatted(Ledger.ofBroker("message")));
            for (int have = 1; have < COPIES; have *= 2) {
                sql.execute(DOUBLE.formatted(have).replace("parley.message", Ledger.ofBroker("message")));
            }
            sql.execute("UPDATE " + Ledger.ofBroker("side") + " SET send_sequence = " + COPIES
                    + " WHERE send_sequence = 1 AND transmitting = false");
            sql.execute("UPDATE " + Ledger.ofBroker("message") + " SET attempts = 1, has_failure = true, held_until = "
                    + Long.MAX_VALUE + " WHERE place = 0");
            if (Ledger.isPostgres()) {
                sql.execute("VACUUM ANALYZE");
            }
            response.getWriter().print("done");
        } catch (NamingException | SQLException e) {
            throw new ServletException(e);
        }
    }

    private static void addDeadLetters(Connection database, Statement sql) throws SQLException {
        List<Object> handles = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery("SELECT handle FROM " + Ledger.ofBroker("message"))) {
            while (rows.next()) {
                handles.add(rows.getObject(1));
            }
        }
        database.setAutoCommit(false);
        try (PreparedStatement insert = database.prepareStatement(LETTER.formatted(Ledger.ofBroker("dead_letter")))) {
            for (int number = 0; number < LETTERS; number++) {
                for (Object handle : handles) {
                    insert.setObject(1, handle instanceof UUID ? UUID.randomUUID() : randomBytes());
                    insert.setObject(2, handle);
                    insert.setLong(3, COPIES + number);
                    insert.setLong(4, System.currentTimeMillis());
                    insert.setString(5, number < LETTERS - 3 ? "java.io.IOException" : "com.example.Mould" + number);
                    insert.setString(6, TRACE);
                    insert.addBatch();
                }
                insert.executeBatch();
                database.commit();
            }
        } finally {
            database.setAutoCommit(true);
        }
    }

    private static byte[] randomBytes() {
        byte[] id = new byte[16];
        ThreadLocalRandom.current().nextBytes(id);
        return id;
    }
}
