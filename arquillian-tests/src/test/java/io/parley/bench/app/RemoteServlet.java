package io.parley.bench.app;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.stream.Stream;

/** The steps of the scenario {@code remote} that run inside the server. The path is a step and its numbers. */
@WebServlet("/remote/*")
public class RemoteServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        String[] path = request.getPathInfo().substring(1).split("/");
        int[] numbers = Stream.of(path).skip(1).mapToInt(Integer::parseInt).toArray();
        try {
            switch (path[0]) {
                case "connect" -> TwoBrokers.connect(numbers[0], numbers[1]);
                case "send" ->
                    response.getWriter().println(TwoBrokers.send(numbers[0], numbers[1], numbers[2], numbers[3]));
                case "disconnect" -> TwoBrokers.disconnect();
                default -> throw new IllegalArgumentException(path[0]);
            }
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }
}
