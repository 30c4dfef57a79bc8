package io.parley.engine.activation;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.CallLog;
import io.parley.engine.model.Limits;
import io.parley.engine.model.definition.Rate;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One server's part in a queue's MAX_RATE.
 *
 * <p>A permit for a call is committed to the queue's {@link CallLog} before the delivery begins, so neither a rollback
 * nor a crash gives it back. When the call was really made is reported later, which can only make room.
 */
final class RateLimit {
    /** How long a permit can be used. */
    private static final long VALID_MILLIS = 5000;
    /** One transaction fetches the permits for so long, so that a high rate needs few. */
    private static final long FETCHED_MILLIS = 20;
    /** A server that was refused asks again this soon at the latest, as another may have given permits back. */
    private static final long LONGEST_REST_MILLIS = 1000;

    /** Allows one call to begin between two times. */
    record Permit(Rate rate, long from) {
        long until() {
            return from + VALID_MILLIS;
        }

        /** Whether a delivery that begins now will get to its call in time. */
        boolean suits(Rate wanted, long now) {
            return rate.equals(wanted) && now < until() - VALID_MILLIS / 2;
        }
    }

    private record Outcome(Permit permit, OptionalLong calledAt) {}

    private record Refusal(Rate rate, long until) {}

    private final Dialogs dialogs;
    private final BrokerClock clock;
    private final int queueId;
    private final Deque<Permit> spare = new ArrayDeque<>();
    private final ConcurrentLinkedQueue<Outcome> unreported = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Refusal refusal;

    RateLimit(Dialogs dialogs, int queueId) {
        this.dialogs = dialogs;
        this.clock = dialogs.store().clock();
        this.queueId = queueId;
    }

    /** A permit that is valid now or in a moment. Without one, the queue's readers are woken when there may be one. */
    synchronized Optional<Permit> take(Rate rate) {
        while (!spare.isEmpty() && !spare.element().suits(rate, clock.millis())) {
            unreported.add(new Outcome(spare.remove(), OptionalLong.empty()));
        }
        Refusal last = refusal;
        if (spare.isEmpty() && (last == null || !last.rate.equals(rate) || last.until <= clock.millis())) {
            spare.addAll(withLog(log -> grant(log, rate)));
        }
        if (spare.isEmpty()) {
            Optional.ofNullable(refusal)
                    .ifPresent(it -> dialogs.store().wakeups().lookAt(it.until));
        }
        return Optional.ofNullable(spare.poll());
    }

    synchronized void giveBack(Permit unused) {
        spare.push(unused);
    }

    /** The call begins. This waits for nothing, so that the time stays true. */
    void used(Permit permit, long now) {
        unreported.add(new Outcome(permit, OptionalLong.of(now)));
    }

    /** Whether it was the rate that last stopped a reader. */
    boolean isReached(Rate rate) {
        Refusal last = refusal;
        return last != null && last.rate.equals(rate);
    }

    /** Tells the other servers when the calls were made, and lets them have the permits that were not needed. */
    synchronized void report() {
        if (!spare.isEmpty()) {
            spare.forEach(permit -> unreported.add(new Outcome(permit, OptionalLong.empty())));
            spare.clear();
            refusal = null;
        }
        if (!unreported.isEmpty()) {
            withLog(log -> List.of());
        }
    }

    private List<Permit> withLog(Function<CallLog, List<Permit>> step) {
        return dialogs.call(op -> {
            CallLog log = op.storage().callLogs().lock(queueId);
            String before = log.text();
            for (Outcome outcome = unreported.poll(); outcome != null; outcome = unreported.poll()) {
                if (log.remove(outcome.permit.until())) {
                    outcome.calledAt.ifPresent(time -> log.add(time, 1));
                }
            }
            List<Permit> granted = step.apply(log);
            if (!log.text().equals(before)) {
                op.storage().callLogs().update(queueId, log);
            }
            return granted;
        });
    }

    private List<Permit> grant(CallLog log, Rate rate) {
        long now = clock.millis();
        long window = rate.millis() + clock.tolerance();
        // A reader comes a little early, so that waking it and fetching its permit take nothing from the rate.
        long lead = 3 * clock.tolerance();
        log.trim(window, now);
        long from = log.nextRoom(rate.calls(), window, now);
        if (from > now + lead) {
            boolean awaitsReports = from > now + window;
            long again = awaitsReports ? now + window / 4 : from - lead;
            refusal = new Refusal(rate, Math.min(again, now + LONGEST_REST_MILLIS));
            return List.of();
        }
        refusal = null;
        long wanted = Math.max(1, rate.calls() * FETCHED_MILLIS / rate.millis());
        int count = (int) Math.min(Math.min(wanted, Limits.BATCH), rate.calls() - log.after(from - window));
        var permit = new Permit(rate, from);
        log.add(permit.until(), count);
        return Collections.nCopies(count, permit);
    }
}
