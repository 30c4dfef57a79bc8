package io.parley.engine.admin.failures;

import io.parley.BrokerException;
import io.parley.FailureFilter;
import io.parley.engine.dialog.AuditTrail;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Failure;
import io.parley.engine.store.failures.FailureSurvey.Member;
import io.parley.engine.store.jdbc.SqlFailures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Retries or discards all that a filter means, in batches. It lists their ids first, so that a message which fails
 * again is not met again.
 */
public final class BulkRemedy {
    private static final int BATCH = 200;

    /** A dialog's failures go in one transaction up to this number, since undelivered ones get a new dialog in each. */
    private static final int MOST_OF_ONE_DIALOG = 10_000;

    /** Failures of one side, in the order in which they were sent. */
    private record OfSide(UUID handle, List<UUID> ids) {}

    private record Outcome(int done, List<OfSide> busy) {}

    private final Dialogs dialogs;
    private final Remedy remedy;
    private final Predicate<Failure> meant;
    private final AuditTrail.Entry entry;
    private long done;
    private long refused;
    private @Nullable BrokerException firstRefusal;

    private BulkRemedy(Dialogs dialogs, Remedy remedy, Predicate<Failure> meant, AuditTrail.Entry entry) {
        this.dialogs = dialogs;
        this.remedy = remedy;
        this.meant = meant;
        this.entry = entry;
    }

    /** Returns how many it has acted on. */
    public static long run(Dialogs dialogs, Remedy remedy, FailureFilter filter, LongConsumer progress) {
        List<Member> members = FailureGroups.of(dialogs, filter).members();
        if (members.isEmpty()) {
            return 0;
        }
        var run = new BulkRemedy(
                dialogs,
                remedy,
                stillMeant(filter, members),
                dialogs.auditTrail().entry(remedy.verb() + " " + filter).begin());
        for (List<OfSide> batch : batches(members)) {
            run.apply(batch);
            progress.accept(run.done);
        }
        return run.finish();
    }

    /** A message keeps its id when it fails again, which may take it out of the filter. */
    private static Predicate<Failure> stillMeant(FailureFilter filter, List<Member> members) {
        long latest = members.stream().mapToLong(Member::failedAt).max().orElseThrow();
        return failure -> failure.failedAt() <= latest
                || (filter.until() == null
                        && filter.state() == null
                        && (filter.cause() == null || filter.cause().equals(failure.cause())));
    }

    private static List<List<OfSide>> batches(List<Member> members) {
        List<List<OfSide>> batches = new ArrayList<>();
        int size = BATCH;
        for (OfSide ofSide : bySide(members)) {
            if (size >= BATCH) {
                batches.add(new ArrayList<>());
                size = 0;
            }
            batches.get(batches.size() - 1).add(ofSide);
            size += ofSide.ids.size();
        }
        return batches;
    }

    /** The dialog that failed first comes first, so that a key's messages keep their order from one to the next. */
    private static List<OfSide> bySide(List<Member> members) {
        List<OfSide> sides = new ArrayList<>();
        members.stream()
                .sorted(Comparator.comparingLong(Member::failedAt))
                .collect(Collectors.groupingBy(Member::handle, LinkedHashMap::new, Collectors.toList()))
                .forEach((handle, ofSide) -> {
                    List<UUID> ids = ofSide.stream()
                            .sorted(Comparator.comparingLong(Member::number))
                            .map(Member::id)
                            .toList();
                    for (int from = 0; from < ids.size(); from += MOST_OF_ONE_DIALOG) {
                        sides.add(
                                new OfSide(handle, ids.subList(from, Math.min(from + MOST_OF_ONE_DIALOG, ids.size()))));
                    }
                });
        return sides;
    }

    /** It waits for one side at a time, and a side that is refused does not take the others with it. */
    private void apply(List<OfSide> batch) {
        List<OfSide> singly;
        try {
            singly = commit(batch, false);
        } catch (BrokerException e) {
            requireUsable(e);
            singly = batch;
        }
        for (OfSide ofSide : singly) {
            try {
                commit(List.of(ofSide), true);
            } catch (BrokerException e) {
                requireUsable(e);
                refused += ofSide.ids.size();
                firstRefusal = firstRefusal == null ? e : firstRefusal;
            }
        }
    }

    /** Returns the sides that other transactions hold. */
    private List<OfSide> commit(List<OfSide> batch, boolean wait) {
        Outcome outcome = dialogs.call(op -> {
            var byBusy = batch.stream().collect(Collectors.partitioningBy(ofSide -> !wait && isBusy(op, ofSide)));
            List<UUID> ids = byBusy.getOrDefault(false, List.of()).stream()
                    .flatMap(ofSide -> ofSide.ids.stream())
                    .toList();
            var chosen = new LockedFailures(op, ids, meant, gone -> {});
            remedy.applyTo(chosen);
            entry.add(op, chosen.size());
            return new Outcome(chosen.size(), byBusy.getOrDefault(true, List.of()));
        });
        done += outcome.done;
        return outcome.busy;
    }

    private static boolean isBusy(Operation op, OfSide ofSide) {
        return op.sides().tryLock(ofSide.handle).isEmpty()
                && op.sides().find(ofSide.handle).isPresent();
    }

    /** A caller's transaction may be doomed by now. */
    private void requireUsable(BrokerException failure) {
        if (dialogs.store().transactions().exists() || SqlFailures.stopsAllWork(failure)) {
            throw failure;
        }
    }

    private long finish() {
        if (firstRefusal != null) {
            throw new BrokerException(
                    "The " + remedy.verb() + " is done for " + done + " message(s), and " + refused
                            + " more were left as they are. The first reason: " + firstRefusal.getMessage(),
                    firstRefusal);
        }
        entry.finish(done);
        return done;
    }
}
