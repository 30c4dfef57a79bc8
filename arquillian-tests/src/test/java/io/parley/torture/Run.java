package io.parley.torture;

import io.parley.demo.server.ProcessWait;
import io.parley.torture.check.Checker;
import io.parley.torture.check.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Traffic on a rig, from its start until the brokers are empty and the books have been checked. */
final class Run implements AutoCloseable {
    private static final Duration REPORT_EVERY = Duration.ofSeconds(15);
    /** Longer than a channel takes to close, and than a peer's longest back-off. */
    private static final Duration STANDSTILL = Duration.ofSeconds(150);

    private static final Duration HURRIED_STANDSTILL = Duration.ofSeconds(60);
    private static final Duration LEAST_CALM = Duration.ofSeconds(2);
    /** Beyond it, senders wait for the handlers. */
    private static final long MOST_BACKLOG = 60_000;

    private static final long RENEWAL_SECONDS = 61;
    private static final long PAUSE_MILLIS = 500;

    private final Rig rig;
    private final Plan plan;
    private final FaultPlayer tormentor;
    private final Traffic traffic;
    private final Instant start = Instant.now();
    private Instant nextReport = start.plus(REPORT_EVERY);
    private long sent;

    Run(Rig rig, Plan plan) {
        this.rig = rig;
        this.plan = plan;
        this.tormentor = new FaultPlayer(rig, plan.seed());
        this.traffic = new Traffic(rig, plan.seed(), plan.rate());
    }

    FaultPlayer tormentor() {
        return tormentor;
    }

    Traffic traffic() {
        return traffic;
    }

    /** Inflicts faults until the plan is met, with every kind among them, or its limit is reached. Work must then resume. */
    void torment() throws Exception {
        tormentor.awaitRecovery();
        Instant next = Instant.now();
        while (!(hasEnough() && tormentor.done().size() == Fault.values().length) && isWithin(plan.limit())) {
            reportIfDue();
            if (Instant.now().isBefore(next)) {
                Thread.sleep(PAUSE_MILLIS / 10);
            } else if (tormentor.strike(hasEnough())) {
                Instant calm = Instant.now().plus(Collections.min(List.of(LEAST_CALM, plan.interval())));
                next = Collections.max(List.of(next.plus(plan.interval()), calm));
            }
        }
        traffic.holdBack(false);
        tormentor.awaitRecovery();
        ProgressLog.say("Work has resumed on every server, after %s", tormentor.done());
    }

    private boolean hasEnough() {
        return !isWithin(plan.length()) && tormentor.count() >= plan.faults() && sent >= plan.messages();
    }

    private boolean isWithin(Duration period) {
        return Instant.now().isBefore(start.plus(period));
    }

    private void reportIfDue() {
        if (Instant.now().isAfter(nextReport)) {
            try {
                long handled = rig.total("handled");
                sent = rig.total("sent");
                traffic.holdBack(sent - handled > MOST_BACKLOG);
                ProgressLog.say(
                        "After %d s: %,d messages sent, %,d handled, %d faults",
                        Duration.between(start, Instant.now()).toSeconds(), sent, handled, tormentor.count());
                nextReport = Instant.now().plus(REPORT_EVERY);
            } catch (IOException brokerIsDown) {
                nextReport = Instant.now().plusSeconds(2);
            }
        }
    }

    /** Sends no more, lets each dialog come to its end, and waits while the number of messages left still changes. */
    void drainMessages() throws Exception {
        traffic.stopSending();
        Background.forAll(rig.brokers(), node -> ProcessWait.await(node + " to end its lines", () -> hangUp(node)));
        awaitNone("messages-left", false);
    }

    /** The same for all else, such as the dialogs of channels. */
    void drainDialogs() throws Exception {
        awaitNone("all-left", plan.hurry());
    }

    private static boolean hangUp(Node node) {
        try {
            node.call("hang-up");
            return true;
        } catch (IOException e) {
            ProgressLog.say(
                    "%s could not end its lines yet: %s",
                    node, e.toString().lines().findFirst().orElse(""));
            return false;
        }
    }

    private void awaitNone(String step, boolean hurry) throws Exception {
        long least = Long.MAX_VALUE;
        Instant giveUp = Instant.MAX;
        // Twice in a row, since the brokers are asked one after the other while they talk.
        for (int empty = 0; empty < 2 && Instant.now().isBefore(giveUp); ) {
            long left = rig.total(step);
            empty = left == 0 ? empty + 1 : 0;
            if (left < least) {
                least = left;
                giveUp = Instant.now().plus(hurry ? HURRIED_STANDSTILL : STANDSTILL);
            } else if (hurry && rig.total("messages-left") == 0) {
                rig.advanceClocks(RENEWAL_SECONDS);
            }
            if (Instant.now().isAfter(nextReport)) {
                ProgressLog.say("Draining, %s: %,d", step, left);
                nextReport = Instant.now().plus(REPORT_EVERY);
            }
            Thread.sleep(left == 0 ? PAUSE_MILLIS / 5 : PAUSE_MILLIS + Math.min(left / 10, 5000));
        }
    }

    Verdict check() throws Exception {
        traffic.close();
        Background.forAll(rig.brokers(), node -> node.call("take-stock"));
        Verdict verdict = Checker.check(rig.records());
        ProgressLog.say(
                "%s, and %,d sends rolled back on purpose", verdict.toJson(tormentor.count()), verdict.rolledBack());
        return verdict;
    }

    @Override
    public void close() {
        traffic.close();
    }
}
