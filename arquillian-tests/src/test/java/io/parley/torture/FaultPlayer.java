package io.parley.torture;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Deals the faults from the seed, in rounds, and plays each as soon as its server is fit for it. */
final class FaultPlayer {
    /** A peer's retries back off to 64 seconds. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    /** With no more than these waiting for their servers, the next round is dealt. */
    private static final int FEW = 3;

    private static final Duration TELL_AFTER = Duration.ofSeconds(15);
    private static final long PAUSE_MILLIS = 250;

    /** The kinds that a round has twice. */
    private static final List<Fault> TWICE =
            List.of(Fault.KILL, Fault.CRASH_DATABASE, Fault.CUT_DATABASE, Fault.CUT_PEER);

    /** The slow kinds are in the first round, and then in one of so many. */
    private static final int SLOW_EVERY = 4;

    private record Card(Fault fault, Node node, long millis) {
        @Override
        public String toString() {
            return fault + (fault.strikesOneServer() ? " " + node : "");
        }
    }

    private final Rig rig;
    private final Random random;
    private final List<Card> hand = new ArrayList<>();
    private final Map<Fault, Integer> turns = new EnumMap<>(Fault.class);
    private final Map<Fault, Integer> done = new EnumMap<>(Fault.class);
    private int rounds;
    private Instant calmSince = Instant.now();
    private Instant told = calmSince;

    FaultPlayer(Rig rig, long seed) {
        this.rig = rig;
        this.random = new Random(seed);
        Stream.of(Fault.values())
                .forEach(fault -> turns.put(fault, random.nextInt(rig.nodes().size())));
    }

    int count() {
        return done.values().stream().mapToInt(Integer::intValue).sum();
    }

    Map<Fault, Integer> done() {
        return done;
    }

    /** Inflicts one fault, or returns false if none can be yet. */
    boolean strike(boolean onlyNewKinds) throws Exception {
        if (hand.size() <= (onlyNewKinds ? 0 : FEW)) {
            deal();
        }
        // A slow fault needs every server fit, which it would never be if the others went on striking.
        boolean slowIsNext = hand.stream()
                .filter(held -> !onlyNewKinds || !done.containsKey(held.fault))
                .findFirst()
                .filter(held -> held.fault.isSlow())
                .isPresent();
        Card card = hand.stream()
                .filter(held -> !slowIsNext || held.fault.isSlow())
                .filter(held -> !onlyNewKinds || !done.containsKey(held.fault))
                .filter(this::isPlayable)
                .findFirst()
                .orElse(null);
        if (card == null) {
            Thread.sleep(PAUSE_MILLIS);
            return false;
        }
        Instant start = Instant.now();
        boolean struck = card.fault.inflict(rig, card.node, card.millis);
        calmSince = Instant.now();
        hand.remove(card);
        if (struck) {
            done.merge(card.fault, 1, Integer::sum);
        } else {
            hand.add(card);
        }
        ProgressLog.say(
                "%s %s, %d ms",
                struck ? "Fault " + count() + ":" : "Missed:",
                card,
                Duration.between(start, calmSince).toMillis());
        if (struck && card.fault.isSlow()) {
            awaitRecovery();
            ProgressLog.say(
                    "Work has resumed %d s after that fault began",
                    Duration.between(start, Instant.now()).toSeconds());
        }
        return struck;
    }

    /** Returns once every kind of work has committed on every server since the last fault. */
    void awaitRecovery() throws InterruptedException {
        for (Node node : rig.nodes()) {
            while (!hasResumed(node)) {
                Thread.sleep(PAUSE_MILLIS);
            }
        }
    }

    private void deal() {
        List<Fault> round = new ArrayList<>(List.of(Fault.values()));
        if (rounds++ % SLOW_EVERY != 0) {
            round.removeIf(Fault::isSlow);
        }
        round.addAll(TWICE);
        Collections.shuffle(round, random);
        for (Fault fault : round) {
            List<Node> victims = fault.victims(rig);
            Node node = victims.get(turns.merge(fault, 1, Integer::sum) % victims.size());
            hand.add(new Card(fault, node, random.nextLong(500, 2500)));
        }
    }

    private boolean isPlayable(Card card) {
        if (card.fault.isSlow()) {
            return rig.nodes().stream().allMatch(this::hasResumed);
        }
        if (card.fault.heals()) {
            return hasResumed(card.node);
        }
        return switch (card.fault) {
            case CRASH_DATABASE -> true;
            // There are no bytes to garble unless the brokers are talking.
            case GARBLE_PEERS -> hasResumed(card.node);
            case CUT_DATABASE -> card.node.toDatabase().map(Node.Wire::isInUse).orElseGet(card.node::isUp);
            case CUT_PEER ->
                rig.nodes().stream().anyMatch(node -> node.fromPeer().isInUse());
            default -> card.node.isUp();
        };
    }

    private boolean hasResumed(Node node) {
        String still = node.stillSince(calmSince);
        if (!still.isEmpty() && Instant.now().isAfter(calmSince.plus(PATIENCE))) {
            throw new IllegalStateException("Work has not resumed on " + node + ": " + still);
        }
        if (!still.isEmpty()
                && Instant.now()
                        .isAfter(Collections.max(List.of(calmSince, told)).plus(TELL_AFTER))) {
            told = Instant.now();
            ProgressLog.say("Waiting for %s: %s", node, still);
        }
        return still.isEmpty();
    }
}
