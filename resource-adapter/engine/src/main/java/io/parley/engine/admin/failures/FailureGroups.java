package io.parley.engine.admin.failures;

import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.engine.admin.browse.Page;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.failures.FailureSurvey.Member;
import io.parley.engine.store.failures.FailureSurvey.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The failures that a filter means, by queue and cause, as they were counted at one moment. */
public final class FailureGroups {
    /** A tally, with its queue and state as users know them. */
    private record Part(String queue, State state, Tally tally) {}

    private record Counted(FailureGroup group, List<Tally> tallies) {}

    private static final Comparator<FailureGroup> LARGEST_FIRST = Comparator.comparingLong(FailureGroup::total)
            .reversed()
            .thenComparing(FailureGroup::queue)
            .thenComparing(FailureGroup::cause);

    private final Dialogs dialogs;
    private final long until;
    private final long unfiltered;
    private final List<Counted> counted;

    private FailureGroups(Operation op, FailureFilter filter) {
        this.dialogs = op.dialogs();
        this.until = filter.until() == null ? Long.MAX_VALUE : millis(filter.until());
        List<Part> all = op.storage().failureSurvey().tallies(until).stream()
                .map(tally -> part(op, tally))
                .toList();
        this.unfiltered = all.stream().mapToLong(part -> part.tally.count()).sum();
        String queue = filter.queue() == null ? null : queueName(op, filter.queue(), all);
        this.counted = all.stream()
                .filter(part -> fits(queue, part.queue)
                        && fits(filter.cause(), part.tally.cause())
                        && fits(filter.state(), part.state))
                .collect(Collectors.groupingBy(part -> List.of(part.queue, part.tally.cause())))
                .values()
                .stream()
                .map(FailureGroups::counted)
                .sorted(Comparator.comparing(Counted::group, LARGEST_FIRST))
                .toList();
    }

    public static FailureGroups of(Dialogs dialogs, FailureFilter filter) {
        return dialogs.call(op -> new FailureGroups(op, filter));
    }

    /** The largest first. */
    public List<FailureGroup> groups() {
        return counted.stream().map(Counted::group).toList();
    }

    public long total() {
        return counted.stream().mapToLong(one -> one.group.total()).sum();
    }

    /** How many have another queue, cause or state than the filter's. */
    public long leftOut() {
        return unfiltered - total();
    }

    /** The failures, group by group. In each, those of one state are together, oldest first. */
    public Page<FailedMessage> page(@Nullable String cursor, int size) {
        return dialogs.call(op -> Page.byNumber(cursor, size, total(), (offset, max) -> ids(op, offset, max))
                .map(id -> FailedMessages.find(op, id).map(FailedMessage.class::cast)));
    }

    List<Member> members() {
        return tallies().stream()
                .flatMap(
                        tally -> dialogs.call(op -> op.storage().failureSurvey().members(tally, until)).stream())
                .toList();
    }

    private List<UUID> ids(Operation op, long offset, int max) {
        List<UUID> ids = new ArrayList<>();
        long before = 0;
        for (Tally tally : tallies()) {
            long from = Math.max(offset - before, 0);
            long to = Math.min(offset + max - before, tally.count());
            if (from < to) {
                ids.addAll(op.storage().failureSurvey().slice(tally, until, from, (int) (to - from)));
            }
            before += tally.count();
        }
        return ids;
    }

    private List<Tally> tallies() {
        return counted.stream().flatMap(one -> one.tallies.stream()).toList();
    }

    private static Part part(Operation op, Tally tally) {
        Optional<Queue> queue = op.catalog().find(tally.queueId(), Queue.class);
        return new Part(
                queue.map(op.catalog()::nameOf).orElse(tally.queueName()),
                FailedMessages.present(tally.state(), queue),
                tally);
    }

    /** Dead letters keep the name of a queue that has been dropped. */
    private static String queueName(Operation op, String given, List<Part> all) {
        return all.stream().anyMatch(part -> part.queue.equals(given))
                ? given
                : op.catalog().nameOf(op.queue(given));
    }

    private static Counted counted(List<Part> parts) {
        List<Tally> tallies = parts.stream()
                .map(Part::tally)
                .sorted(Comparator.comparing(Tally::state))
                .toList();
        long total = tallies.stream().mapToLong(Tally::count).sum();
        long letters = tallies.stream()
                .filter(tally -> tally.state() == State.DEAD_LETTER)
                .mapToLong(Tally::count)
                .sum();
        var group = new FailureGroup(
                parts.get(0).queue,
                tallies.get(0).cause(),
                total - letters,
                letters,
                Instant.ofEpochMilli(
                        tallies.stream().mapToLong(Tally::first).min().orElseThrow()),
                Instant.ofEpochMilli(
                        tallies.stream().mapToLong(Tally::last).max().orElseThrow()));
        return new Counted(group, tallies);
    }

    private static long millis(Instant time) {
        return time.isBefore(Instant.EPOCH)
                ? -1
                : time.isAfter(Instant.ofEpochMilli(Long.MAX_VALUE)) ? Long.MAX_VALUE : time.toEpochMilli();
    }

    private static boolean fits(@Nullable Object wanted, Object value) {
        return wanted == null || wanted.equals(value);
    }
}
