package io.parley.torture.app;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import jakarta.annotation.Resource;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** The steps of a run that happen inside a server. The path is a step and its arguments. */
@WebServlet("/*")
public class TortureServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final String POOL_IS_EMPTY = "IJ000655";

    @Resource(lookup = "java:/jdbc/parley")
    private transient DataSource database;

    @Resource(lookup = "java:/eis/parley")
    private transient BrokerConnectionFactory broker;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        List<String> path = List.of(request.getPathInfo().substring(1).split("/"));
        response.setContentType("text/plain;charset=UTF-8");
        try (BrokerConnection connection = broker.createConnection()) {
            response.getWriter().print(step(path.get(0), path.subList(1, path.size()), connection));
        } catch (Exception e) {
            response.setStatus(HttpServletResponse.SC_CONFLICT);
            e.printStackTrace(response.getWriter());
        }
    }

    private Object step(String name, List<String> arguments, BrokerConnection connection) throws Exception {
        var books = new Books(database);
        return switch (name) {
            case "send" ->
                new Sender(books, connection, new SplittableRandom(Long.parseLong(arguments.get(0))))
                        .run(Boolean.parseBoolean(arguments.get(1)), Integer.parseInt(arguments.get(2)));
            case "pull" -> new Receiver(books).pull(connection);
            case "identity" -> new BrokerPairing(connection.admin()).createIdentity();
            case "sent" -> books.number("SELECT COALESCE(SUM(amount), 0) FROM torture_sent");
            case "handled" -> books.number("SELECT COUNT(*) FROM torture_handled");
            case "last-turn" -> books.number("SELECT MAX(turn) FROM torture_sent");
            case "discard-lethal" -> LethalBean.discard(connection);
            case "messages-left" -> new BrokerContents(books).messages();
            case "all-left" -> new BrokerContents(books).everything();
            case "still" -> String.join(", ", Pulse.still(Duration.ofMillis(Long.parseLong(arguments.get(0)))));
            case "time-out" -> Stalls.cause();
            case "threads" ->
                Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(true, true))
                        .map(thread -> thread + "In full: " + Arrays.toString(thread.getStackTrace()))
                        .collect(Collectors.joining("\n\n"));
            default -> {
                command(name, arguments, books, connection);
                yield "";
            }
        };
    }

    private void command(String name, List<String> arguments, Books books, BrokerConnection connection)
            throws Exception {
        switch (name) {
            case "create" -> {
                books.create();
                Sender.createLines(books);
            }
            case "trust" ->
                new BrokerPairing(connection.admin())
                        .trust(arguments.get(0), arguments.get(1), arguments.subList(2, arguments.size()));
            case "hang-up" -> new Sender(books, connection, ThreadLocalRandom.current()).hangUp();
            case "exhaust" -> exhaustPool(Duration.ofMillis(Long.parseLong(arguments.get(0))));
            case "send-lethal" -> LethalBean.send(books, connection);
            case "send-on-lane" ->
                new Sender(books, connection, ThreadLocalRandom.current())
                        .sendOnLane(Integer.parseInt(arguments.get(0)));
            case "clear-books" -> books.clear();
            case "take-stock" -> {
                new BrokerContents(books).take();
                new BrokerContents(books).takeDeadLetters(connection.admin());
            }
            case "back-up" ->
                books.update("CALL SYSCS_UTIL.SYSCS_BACKUP_DATABASE(?)", System.getProperty("torture.backup"));
            case "advance" -> advanceClock(Duration.ofSeconds(Long.parseLong(arguments.get(0))));
            default -> throw new IllegalArgumentException(name);
        }
    }

    /** Takes every connection that comes free, until the pool has run out and the period is over. */
    private void exhaustPool(Duration period) throws SQLException {
        List<Connection> held = new ArrayList<>();
        boolean ranOut = false;
        try {
            for (long end = System.nanoTime() + period.toNanos(); !ranOut || System.nanoTime() - end < 0; ) {
                try {
                    held.add(database.getConnection());
                } catch (SQLException e) {
                    if (Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                            .noneMatch(cause -> cause.toString().contains(POOL_IS_EMPTY))) {
                        throw e;
                    }
                    ranOut = true;
                }
            }
        } finally {
            for (Connection connection : held) {
                connection.close();
            }
        }
    }

    /** Reaches past the API, to the offset that the engine has for tests. */
    private void advanceClock(Duration duration) throws ReflectiveOperationException {
        Object clock = broker;
        for (String step : List.of("broker", "engine", "clock")) {
            clock = clock.getClass().getMethod(step).invoke(clock);
        }
        clock.getClass().getMethod("advance", Duration.class).invoke(clock, duration);
    }
}
