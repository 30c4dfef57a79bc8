package io.parley.bench.app;

import io.parley.it.app.Ledger;
import io.parley.it.app.ServerTransactions;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.management.ManagementFactory;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** The steps of the benchmark that run inside the server. The path is a step and its arguments; the answer, numbers. */
@WebServlet("/*")
public class BenchServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final ParleySubject PARLEY = new ParleySubject();
    private static final BlockingTransactions BLOCKERS = new BlockingTransactions();
    private static final int FILL_BATCH = 500;
    private static final int PARK_BATCH = 500;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        try {
            Iterator<String> path =
                    List.of(request.getPathInfo().substring(1).split("/")).iterator();
            for (double value : step(path.next(), path::next, () -> Integer.parseInt(path.next()))) {
                response.getWriter().println(value);
            }
        } catch (Exception e) {
            throw new ServletException(e);
        }
    }

    private static double[] step(String name, Supplier<String> text, IntSupplier number) throws Exception {
        switch (name) {
            case "create" -> ApplicationTable.LOCAL.execute("CREATE TABLE bench_row (taken BIGINT, note VARCHAR(40))");
            case "create-table" -> BareTable.create();
            case "create-jobs" -> DbScheduler.createTable();
            case "expect" -> Meter.expect(number.getAsInt());
            case "check" -> ApplicationTable.LOCAL.checkAndClear(Meter.current().handled());
            case "lock" -> BLOCKERS.lockFirstGroup(PARLEY, text.get());
            case "snapshot" -> BLOCKERS.holdSnapshot();
            case "lift" -> BLOCKERS.lift();
            case "fill" -> fill(text.get(), number.getAsInt(), number.getAsInt(), number.getAsInt());
            case "keyless" -> keyless(text.get(), number.getAsInt());
            case "schedule" -> schedule(text.get(), number.getAsInt());
            case "park" -> park(text.get(), number.getAsInt());
            case "open" -> open(text.get(), number.getAsInt());
            case "latency" -> {
                Histogram micros = Load.latency(subject(text.get()), text.get(), number.getAsInt());
                return new double[] {micros.getValueAtPercentile(50), micros.getValueAtPercentile(99)};
            }
            default -> {
                return new double[] {measure(name, text, number)};
            }
        }
        return new double[0];
    }

    private static double measure(String name, Supplier<String> text, IntSupplier number) throws Exception {
        return switch (name) {
            case "floor" -> floor(number.getAsInt(), number.getAsInt());
            case "send" ->
                send(
                        subject(text.get()),
                        text.get(),
                        number.getAsInt(),
                        number.getAsInt(),
                        number.getAsInt(),
                        number.getAsInt());
            case "table-send" -> BareTable.send(number.getAsInt(), number.getAsInt());
            case "counted-send" -> BareTable.sendCounted(number.getAsInt(), number.getAsInt(), number.getAsInt());
            case "table-drain" -> BareTable.drain(number.getAsInt(), number.getAsInt(), number.getAsInt());
            case "await" -> Meter.current().awaitRate();
            case "handled" -> Meter.current().handled();
            case "dialog" -> dialog(subject(text.get()), number.getAsInt(), number.getAsInt());
            case "jobs" -> DbScheduler.drain(number.getAsInt(), number.getAsInt());
            case "heap" -> heap();
            case "statements" -> Spy.take();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static double floor(int threads, int count) throws Exception {
        double rate = Load.run(threads, count, turn -> ApplicationTable.LOCAL.insert(1));
        ApplicationTable.LOCAL.checkAndClear(count);
        return rate;
    }

    private static double send(Subject subject, String queue, int threads, int count, int batch, int lanes)
            throws Exception {
        double rate = Load.run(threads, count / batch, turn -> {
            subject.rows().insert(batch);
            subject.send(queue, turn % lanes, batch);
        });
        ApplicationTable.LOCAL.checkAndClear(count);
        return rate * batch;
    }

    private static double dialog(Subject subject, int threads, int count) throws Exception {
        long sides = ApplicationTable.LOCAL.number("SELECT COUNT(*) FROM " + Ledger.ofBroker("side"));
        Meter meter = Meter.expect(count);
        long start = System.nanoTime();
        Load.run(threads, count, turn -> {
            subject.rows().insert(1);
            subject.request();
        });
        meter.awaitRate();
        double rate = count * 1e9 / (System.nanoTime() - start);
        ApplicationTable.LOCAL.checkAndClear(3L * count);
        // Two sides that end at the same moment are left to the reaper.
        for (int waits = 0;
                ApplicationTable.LOCAL.number("SELECT COUNT(*) FROM " + Ledger.ofBroker("side")) > sides;
                waits++) {
            if (waits == 300) {
                throw new IllegalStateException("Some dialogs were not removed");
            }
            Thread.sleep(100);
        }
        return rate;
    }

    /** Gives each of some lanes the same number of messages, as quickly as can be. */
    private static void fill(String queue, int firstLane, int lanes, int each) throws Exception {
        int batch = Math.min(each, FILL_BATCH);
        int lanesPerTurn = Math.min(lanes, FILL_BATCH / batch);
        for (int sent = 0; sent < each; sent += batch) {
            int count = Math.min(batch, each - sent);
            Load.run(2, (lanes + lanesPerTurn - 1) / lanesPerTurn, turn -> {
                for (int lane = turn * lanesPerTurn; lane < Math.min(lanes, (turn + 1) * lanesPerTurn); lane++) {
                    PARLEY.send(queue, firstLane + lane, count);
                }
            });
        }
    }

    private static void keyless(String service, int messages) throws Exception {
        Load.run(2, messages / FILL_BATCH, turn -> PARLEY.sendWithoutKeys(service, FILL_BATCH));
    }

    private static void schedule(String service, int messages) throws Exception {
        Load.run(2, messages / FILL_BATCH, turn -> PARLEY.schedule(service, turn * FILL_BATCH, FILL_BATCH));
    }

    /** Parks the first message of each dialog, on a queue that allows one attempt, by rolling back its RECEIVE. */
    private static void park(String queue, int dialogs) throws Exception {
        while (PARLEY.with(connection -> connection.admin().queueStatus(queue).parked()) < dialogs) {
            ServerTransactions.manager().begin();
            try {
                for (int i = 0; i < PARK_BATCH; i++) {
                    PARLEY.with(connection -> connection.queue(queue).receive(2));
                }
            } finally {
                ServerTransactions.manager().rollback();
            }
        }
    }

    private static void open(String service, int dialogs) throws Exception {
        Load.run(2, dialogs / FILL_BATCH, turn -> {
            for (int i = 0; i < FILL_BATCH; i++) {
                PARLEY.with(
                        connection -> connection.newDialog(service, "sender").begin());
            }
        });
    }

    private static double heap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    }

    private static Subject subject(String name) {
        return name.equals("artemis") ? new Artemis() : PARLEY;
    }
}
