package io.parley.torture.check;

import static java.util.stream.Collectors.toSet;

import io.parley.torture.check.Records.DeadLetter;
import io.parley.torture.check.Records.Handled;
import io.parley.torture.check.Records.Sent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks the books after PostgreSQL has lost its latest commits. A message is handled once and in order, unless
 *
 * <ul>
 *   <li>its own send was among those commits;
 *   <li>it is a dead letter; or
 *   <li>it was sent to PostgreSQL before the failover, so that its arrival can be among them, and its dialog or key has
 *       since had an Error or a dead letter.
 * </ul>
 */
public final class FailoverChecker {
    private static final String ERROR = " error ";

    /** How many messages each of the three exceptions covered. Of the first, only those that were handled count. */
    public record Account(long lostWithTheirSend, long deadLetters, long onFailedDialogs) {}

    private final Records records;
    private final Set<Long> lostSends;
    private final long lastTurnBefore;
    private final Set<DeadLetter> deadLetters;
    private final Set<String> failedLanes = new HashSet<>();
    private long lostWithTheirSend;
    private long setAside;
    private long onFailedDialogs;

    /**
     * @param oldPrimary the books of the PostgreSQL that was left behind
     * @param lastTurnBefore the other broker's last send before the failover
     */
    public FailoverChecker(Records records, Records oldPrimary, long lastTurnBefore) {
        this.records = records;
        this.lastTurnBefore = lastTurnBefore;
        this.deadLetters = new HashSet<>(records.deadLetters());
        this.lostSends = new HashSet<>(batches(oldPrimary));
        lostSends.removeAll(batches(records));
        deadLetters.forEach(letter -> failedLanes.add(letter.lane()));
        records.handled().stream()
                .map(Handled::stream)
                .filter(stream -> stream.contains(ERROR))
                .forEach(stream -> failedLanes.add(stream.substring(0, stream.indexOf(ERROR))));
    }

    /** Call it once. */
    public Verdict check() {
        List<Handled> letters = records.handled().stream()
                .filter(message -> !message.stream().contains(ERROR))
                .toList();
        List<Handled> ofKeptSends = letters.stream()
                .filter(message -> !lostSends.contains(message.batch()))
                .toList();
        lostWithTheirSend = letters.size() - ofKeptSends.size();
        // Dialogs stay open, and the broker's own queue has their timers.
        List<String> waiting = records.leftovers().stream()
                .filter(row -> row.matches("\\w+ (transmission_queue:|queue_messages: (?!ServiceBrokerQueue)).*"))
                .toList();
        return Checker.check(
                new Records(records.sent(), ofKeptSends, records.withdrawn(), waiting, List.of()),
                this::isAccountedFor);
    }

    public Account account() {
        return new Account(lostWithTheirSend, setAside, onFailedDialogs);
    }

    private boolean isAccountedFor(Sent send, int item) {
        String lane = send.stream().substring(0, send.stream().indexOf('>'));
        if (deadLetters.contains(new DeadLetter(lane, send.batch(), item))) {
            setAside++;
            return true;
        }
        if (send.stream().contains(">cluster/") && send.turn() <= lastTurnBefore && failedLanes.contains(lane)) {
            onFailedDialogs++;
            return true;
        }
        return false;
    }

    private static Set<Long> batches(Records books) {
        return books.sent().stream().map(Sent::batch).collect(toSet());
    }
}
