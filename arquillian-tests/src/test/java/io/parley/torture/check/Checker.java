package io.parley.torture.check;

import io.parley.torture.check.Records.Handled;
import io.parley.torture.check.Records.Sent;
import io.parley.torture.check.Verdict.Finding;
import io.parley.torture.check.Verdict.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compares what was handled with what was sent. It uses no class of the broker, and none of its numbers. */
public final class Checker {
    private record Key(String stream, long batch) {}

    /** A send, the place of its first message in its stream, and which of its messages have been seen. */
    private record Expected(Sent sent, long start, BitSet seen) {}

    /** Says whether a message that was never handled is accounted for in another way. */
    interface Excuses {
        boolean cover(Sent send, int item);
    }

    private final Records records;
    private final Excuses excuses;
    private final Map<Key, Expected> expected = new LinkedHashMap<>();
    private final Map<String, Long> furthest = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    private Checker(Records records, Excuses excuses) {
        this.records = records;
        this.excuses = excuses;
    }

    public static Verdict check(Records records) {
        return check(records, (send, item) -> false);
    }

    static Verdict check(Records records, Excuses excuses) {
        var checker = new Checker(records, excuses);
        checker.expectSends();
        records.handled().stream()
                .sorted(Comparator.comparingLong(Handled::turn))
                .forEachOrdered(checker::see);
        checker.expected.values().forEach(checker::findLost);
        records.leftovers().forEach(detail -> checker.findings.add(new Finding(Kind.STRANDED, detail)));
        return new Verdict(
                records.sent().stream().mapToLong(Sent::amount).sum(),
                records.withdrawn().size(),
                checker.findings);
    }

    private void expectSends() {
        Map<String, Long> lengths = new HashMap<>();
        records.sent().stream().sorted(Comparator.comparingLong(Sent::turn)).forEachOrdered(sent -> {
            long start = lengths.merge(sent.stream(), (long) sent.amount(), Long::sum) - sent.amount();
            var send = new Expected(sent, start, new BitSet());
            if (expected.putIfAbsent(new Key(sent.stream(), sent.batch()), send) != null) {
                report(Kind.DUPLICATED, sent.stream(), sent.batch(), 0, "its send committed twice");
            }
        });
    }

    private void see(Handled message) {
        Expected send = expected.get(new Key(message.stream(), message.batch()));
        if (send == null || message.item() < 0 || message.item() >= send.sent.amount()) {
            boolean withdrawn = records.withdrawn().contains(message.batch());
            report(Kind.DUPLICATED, message, withdrawn ? "its send was rolled back" : "no such send committed");
        } else if (send.seen.get(message.item())) {
            report(Kind.DUPLICATED, message, "handled again");
        } else {
            send.seen.set(message.item());
            long place = send.start + message.item();
            long reached = furthest.merge(message.stream(), place, Math::max);
            if (place < reached) {
                report(Kind.REORDERED, message, "number " + place + " of its stream, handled after number " + reached);
            }
        }
    }

    private void findLost(Expected send) {
        for (int item = send.seen.nextClearBit(0); item < send.sent.amount(); item = send.seen.nextClearBit(item + 1)) {
            if (!excuses.cover(send.sent, item)) {
                report(Kind.LOST, send.sent.stream(), send.sent.batch(), item, "never handled");
            }
        }
    }

    private void report(Kind kind, Handled message, String what) {
        report(kind, message.stream(), message.batch(), message.item(), what);
    }

    private void report(Kind kind, String stream, long batch, int item, String what) {
        findings.add(new Finding(kind, stream + ", batch " + batch + ", item " + item + ": " + what));
    }
}
