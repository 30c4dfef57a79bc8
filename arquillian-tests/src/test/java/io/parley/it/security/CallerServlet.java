package io.parley.it.security;

import io.parley.BrokerException;
import io.parley.it.app.TextDialogs;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Sends a message as the user who is named, or as nobody, and says how that went. */
@WebServlet("/counter")
public class CallerServlet extends HttpServlet {
    static final String PASSWORD = "only-for-this-test";

    private static final long serialVersionUID = 1L;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getQueryString() != null) {
            request.login(request.getQueryString(), PASSWORD);
        }
        try {
            new TextDialogs().send("Counter", "Counter", "x");
            response.getWriter().print("sent");
        } catch (BrokerException e) {
            response.getWriter().print(e.getMessage());
        }
    }
}
