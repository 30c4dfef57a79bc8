package io.parley.torture;

import io.parley.demo.server.ProcessWait;
import io.parley.engine.testing.PrivatePostgres;
import io.parley.torture.check.FailoverChecker;
import io.parley.torture.check.Records;
import io.parley.torture.check.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/**
 * PostgreSQL fails over to a standby that lags, while the brokers talk. That loses commits by its nature, so it comes
 * last, with traffic and books of its own. Each broker sends to the other on some lanes, which are dialogs and keys.
 */
final class Failover {
    private static final int LANES = 12;
    /** The others open while the standby lags, so it has never heard of them. */
    private static final int EARLY_LANES = 8;

    private static final int SENDS_IN_EACH_PHASE = 4;
    private static final long PAUSE_MILLIS = 20;
    private static final Duration STANDSTILL = Duration.ofSeconds(150);

    private final Rig rig;
    /** For each broker and lane, the sends that have committed. */
    private final List<AtomicIntegerArray> sends =
            List.of(new AtomicIntegerArray(LANES), new AtomicIntegerArray(LANES));

    private volatile int lanes = EARLY_LANES;
    private volatile boolean sending = true;

    private Failover(Rig rig) {
        this.rig = rig;
    }

    /** Call it when the brokers are empty. */
    static Verdict inflict(Rig rig) throws Exception {
        return new Failover(rig).run();
    }

    private Verdict run() throws Exception {
        Background.forAll(rig.brokers(), node -> node.call("clear-books"));
        var primary = (PrivatePostgres) rig.database();
        List<CompletableFuture<?>> senders = new ArrayList<>();
        Node.Wire replication = Node.Wire.to(primary.port());
        long lastTurnBefore;
        try {
            rig.nodes().forEach(node -> senders.add(Background.start(() -> send(node))));
            awaitSends();
            PrivatePostgres standby = primary.launchStandby(replication.proxy().port());
            awaitSends();

            replication.cut();
            lanes = LANES;
            awaitSends();
            awaitDeliveries();
            rig.nodes().forEach(node -> node.toDatabase().ifPresent(Node.Wire::cut));
            lastTurnBefore = Long.parseLong(rig.derby().call("last-turn"));
            rig.failOverTo(standby);
            ProgressLog.say("Fault: FAILOVER");

            awaitSends();
            awaitDeliveries();
        } finally {
            sending = false;
            senders.forEach(CompletableFuture::join);
            replication.proxy().close();
        }
        drain();
        Background.forAll(rig.brokers(), node -> node.call("take-stock"));
        var checker = new FailoverChecker(rig.records(), Records.read(List.of(primary.url())), lastTurnBefore);
        Verdict verdict = checker.check();
        ProgressLog.say("%s, with %s", verdict.toJson(1), checker.account());
        if (verdict.isClean()
                && (checker.account().lostWithTheirSend() == 0
                        || checker.account().deadLetters() == 0)) {
            throw new AssertionError("The failover struck nothing: " + checker.account());
        }
        return verdict;
    }

    private void send(Node node) throws InterruptedException {
        AtomicIntegerArray done = sends.get(node.equals(rig.derby()) ? 1 : 0);
        for (int lane = 0; sending; lane = (lane + 1) % lanes) {
            try {
                node.call("send-on-lane", lane);
                done.incrementAndGet(lane);
            } catch (IOException e) {
                // The database is out of reach, or the lane's dialog has failed and is replaced at its next turn.
            }
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    /** Waits until each broker has sent some more on each lane. */
    private void awaitSends() throws Exception {
        for (AtomicIntegerArray done : sends) {
            int[] before = IntStream.range(0, lanes).map(done::get).toArray();
            ProcessWait.await(
                    "sends on every lane",
                    () -> IntStream.range(0, before.length)
                            .allMatch(lane -> done.get(lane) >= before[lane] + SENDS_IN_EACH_PHASE));
        }
    }

    /** Waits until each broker has handled some more of the other's messages. */
    private void awaitDeliveries() throws Exception {
        for (Node node : rig.brokers()) {
            long before = Long.parseLong(node.call("handled"));
            ProcessWait.await(
                    "deliveries to " + node,
                    () -> Long.parseLong(node.call("handled")) > before + LANES * SENDS_IN_EACH_PHASE);
        }
    }

    /** What is left after that, the checker finds stranded. */
    private void drain() throws Exception {
        Instant giveUp = Instant.now().plus(STANDSTILL);
        // Twice in a row, since the brokers are asked one after the other while they talk.
        for (int empty = 0; empty < 2 && Instant.now().isBefore(giveUp); ) {
            empty = rig.total("messages-left") == 0 ? empty + 1 : 0;
            Thread.sleep(1000);
        }
    }
}
