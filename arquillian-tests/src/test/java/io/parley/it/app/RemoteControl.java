package io.parley.it.app;

import static io.parley.it.app.ServerTransactions.inTransaction;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.QueueStatus;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lets a test outside the server use the broker and read the ledger. */
@WebServlet("/control/*")
public class RemoteControl extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        try {
            request.setCharacterEncoding("UTF-8");
            response.setContentType("text/plain;charset=UTF-8");
            answer(request.getPathInfo(), request::getParameter).forEach(response.getWriter()::println);
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }

    private static List<String> answer(String action, UnaryOperator<String> parameter) throws Exception {
        BrokerConnectionFactory factory = ServerTransactions.lookUp("java:/eis/" + parameter.apply("broker"));
        var dialogs = new TextDialogs(factory);
        switch (action) {
            case "/send" ->
                inTransaction(
                        () -> dialogs.send(parameter.apply("from"), parameter.apply("to"), parameter.apply("text")));
            case "/execute" -> {
                try (BrokerConnection connection = factory.createConnection()) {
                    connection.admin().execute(parameter.apply("script"));
                }
            }
            case "/receive" -> {
                return List.of(dialogs.receive(parameter.apply("queue")).body().asText());
            }
            case "/ledger" -> {
                return Ledger.entries(parameter.apply("topic"));
            }
            case "/queues" -> {
                return dialogs.with(connection -> connection.admin().queues()).stream()
                        .filter(QueueStatus::enabled)
                        .map(QueueStatus::name)
                        .toList();
            }
            default -> throw new IllegalArgumentException(action);
        }
        return List.of();
    }
}
