package io.parley.it.console;

import io.parley.it.app.Ledger;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Copies the first message of every dialog by SQL, until each has {@link #COPIES}. The adapter must be stopped. */
@WebServlet("/multiply")
public class Multiplier extends HttpServlet {
    static final int COPIES = 128;

    private static final long serialVersionUID = 1L;
    private static final String SAME =
            "handle, attempts, held_until, has_failure, queue_id, priority, due, enqueued_at, not_before, type_name, body_length, body";
    private static final String DOUBLE = "INSERT INTO parley.message (place, sequence_number, arrival, " + SAME + ")"
            + " SELECT place + %1$d, place + %1$d, arrival + %1$d * 100000, " + SAME + " FROM parley.message";

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try (Connection database =
                        InitialContext.<DataSource>doLookup("java:/jdbc/parley").getConnection();
                Statement sql = database.createStatement()) {
            for (int have = 1; have < COPIES; have *= 2) {
                sql.execute(DOUBLE.formatted(have).replace("parley.message", Ledger.ofBroker("message")));
            }
            sql.execute("UPDATE " + Ledger.ofBroker("endpoint") + " SET send_sequence = " + COPIES
                    + " WHERE send_sequence = 1");
            if (Ledger.isPostgres()) {
                sql.execute("VACUUM ANALYZE");
            }
            response.getWriter().print("done");
        } catch (NamingException | SQLException e) {
            throw new ServletException(e);
        }
    }
}
