package io.parley.demo.scenario;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.parley.demo.server.ServerSetup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A bank on loopback that allows five calls a second. It books each payment that it is asked for, repeats too. */
final class MockBank implements AutoCloseable {
    static final int CALLS_PER_SECOND = 5;

    private static final int OK = 200;
    private static final int TOO_MANY_REQUESTS = 429;

    /** A line of the ledger. */
    record Booking(String number, String reference, String payout, long cents) {}

    private final HttpServer http =
            HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(ServerSetup.HOST)[0], 0), 0);
    private final int unanswered;
    private final List<Booking> ledger = new ArrayList<>();
    private final Deque<Long> recentCalls = new ArrayDeque<>();
    private int found;
    private int refused;

    /** @param unanswered which payment, counted from 1, is booked and never answered */
    MockBank(int unanswered) throws IOException {
        this.unanswered = unanswered;
        http.createContext("/", this::serve);
        http.start();
    }

    String address() {
        return "http://" + ServerSetup.HOST + ":" + http.getAddress().getPort() + "/";
    }

    synchronized List<Booking> ledger() {
        return List.copyOf(ledger);
    }

    /** How many calls asked for a payment that had been booked already. */
    synchronized int found() {
        return found;
    }

    /** How many calls came too fast. */
    synchronized int refused() {
        return refused;
    }

    @Override
    public void close() {
        http.stop(0);
    }

    /** The path is /pay or /find-or-pay, and then the reference, the payout and its cents. */
    private synchronized void serve(HttpExchange call) throws IOException {
        long now = System.nanoTime();
        recentCalls.removeIf(time -> now - time >= TimeUnit.SECONDS.toNanos(1));
        if (recentCalls.size() >= CALLS_PER_SECOND) {
            refused++;
            answer(call, TOO_MANY_REQUESTS, "Too many calls");
            return;
        }
        recentCalls.add(now);
        String[] path = call.getRequestURI().getPath().split("/", -1);
        Optional<Booking> earlier = ledger.stream()
                .filter(booking -> path[1].equals("find-or-pay") && booking.reference.equals(path[2]))
                .findFirst();
        if (earlier.isPresent()) {
            found++;
            answer(call, OK, earlier.get().number);
            return;
        }
        var booking = new Booking("B-" + (ledger.size() + 1), path[2], path[3], Long.parseLong(path[4]));
        ledger.add(booking);
        if (ledger.size() != unanswered) {
            answer(call, OK, booking.number);
        }
    }

    private static void answer(HttpExchange call, int status, String text) throws IOException {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        try (call) {
            call.sendResponseHeaders(status, body.length);
            call.getResponseBody().write(body);
        }
    }
}
