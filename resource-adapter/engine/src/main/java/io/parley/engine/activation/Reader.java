package io.parley.engine.activation;

import io.parley.BrokerException;
import io.parley.engine.activation.binding.Handler;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.store.failures.FailureTable.Call;
import io.parley.engine.store.jdbc.SqlFailures;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** One thread's work for a service program: deliveries until nothing is ready, and what follows when one fails. */
final class Reader {
    private final ReaderContext context;
    private final Program.Instance instance;
    private final Readers readers;
    private final Readers.Seat seat;
    private final FailureRecorder recording;
    private final RatePermit allowance;
    private final Optional<Handler> onFailure;

    Reader(ReaderContext context, Program.Instance instance, Readers readers, Readers.Seat seat) {
        this.context = context;
        this.instance = instance;
        this.readers = readers;
        this.seat = seat;
        this.recording = new FailureRecorder(context.dialogs());
        this.allowance = new RatePermit(context, readers.firstCalls());
        this.onFailure = context.handlers().onFailure();
    }

    void run() {
        try (allowance) {
            deliverAll();
        }
    }

    private void deliverAll() {
        while (!recording.hasFailed() && seat.beginSearch()) {
            if (!allowance.obtain()) {
                if (seat.foundNothing()) {
                    continue;
                }
                return;
            }
            context.markQueueIfLeased();
            var claims = new Claims(context, allowance, readers.crashSuspects(), this, seat::found);
            try {
                Delivery delivery = new Delivery(context, instance, allowance);
                delivery.run(claims::next, () -> !readers.isStopped(), claims::releaseTaken);
                settle(delivery, claims, false);
                seat.settled(!delivery.taken().isEmpty() || claims.recorded().isPresent());
                if (delivery.rollbackCause().isEmpty()) {
                    claims.recorded().ifPresent(recorded -> makeRecordedCall(recorded, claims));
                }
                claims.crashSuspect()
                        .ifPresent(suspect -> readers.crashSuspects()
                                .recovery()
                                .inTurn(readers::isStopped, () -> tryCrashSuspect(suspect, claims)));
                if (delivery.taken().isEmpty() && !claims.mustSearchAgain() && !seat.foundNothing()) {
                    return;
                }
            } finally {
                claims.releaseAll();
            }
        }
    }

    private void settle(Delivery delivery, Claims claims, boolean crashSuspect) {
        RollbackCause rollbackCause = delivery.rollbackCause().orElse(null);
        List<Receiving.Ready> taken = delivery.taken();
        if (rollbackCause == null
                || readers.isStopped()
                || (taken.isEmpty() && SqlFailures.isLostRace(rollbackCause.cause()))) {
            claims.searchAgainIf(rollbackCause != null);
        } else if (taken.isEmpty() || rollbackCause.cause() instanceof Program.Unavailable) {
            throw new BrokerException(
                    "A reader of queue " + context.settings().queue() + " stops for now.", rollbackCause.cause());
        } else if (rollbackCause.kind() == RollbackCause.Kind.OUTAGE) {
            throw new Outage(rollbackCause);
        } else if (taken.size() == 1) {
            blame(Attempts.Suspect.of(taken.get(0)), rollbackCause, crashSuspect);
        } else {
            trySingly(taken, claims);
        }
    }

    /** Finds the guilty one among the messages of a failed transaction. Their groups are still withheld. */
    private void trySingly(List<Receiving.Ready> taken, Claims claims) {
        Set<UUID> stuck = new HashSet<>();
        for (Receiving.Ready ready : taken) {
            if (!recording.hasFailed()
                    && !readers.isStopped()
                    && !stuck.contains(ready.side().handle())) {
                var single = new Delivery(context, instance, allowance);
                single.runOne(op -> claims.again(op, ready));
                settle(single, claims, false);
                if (!single.hasConsumed()) {
                    stuck.add(ready.side().handle());
                }
            }
        }
    }

    /** Commits the attempt before the call, and takes it back if this server lives to see how the call ends. */
    private void tryCrashSuspect(Receiving.Ready ready, Claims claims) {
        var suspect = Attempts.Suspect.of(ready);
        // Another server may be trying it, and is not waited for.
        boolean free = context.dialogs()
                .call(op -> op.sides().tryLock(suspect.handle()).isPresent());
        Optional<Attempts.Ahead> recorded = free
                ? recording.call(suspect, attempts -> attempts.recordNextCall(onFailure.isPresent(), Optional.empty()))
                : Optional.empty();
        recorded.ifPresent(ahead -> {
            if (ahead.call() == Call.ON_FAILURE) {
                handOver(suspect, RollbackCause.because(Attempts.whyUnfinished(ahead.failing())), Optional.of(ahead));
                return;
            }
            var single = new Delivery(context, instance, allowance);
            single.runOne(op -> claims.recordedAhead(op, suspect, ahead));
            if (!single.hasConsumed()) {
                recording.run(suspect, attempts -> attempts.takeBack(ahead));
            }
            if (!single.taken().isEmpty()) {
                readers.crashSuspects().clear(ready);
            }
            settle(single, claims, true);
        });
    }

    private void makeRecordedCall(Claims.Recorded recorded, Claims claims) {
        Attempts.Ahead ahead = recorded.ahead();
        if (ahead.call() == Call.ON_FAILURE) {
            RollbackCause cause = RollbackCause.because(Attempts.whyUnfinished(ahead.failing()));
            handOver(Attempts.Suspect.of(recorded.ready()), cause, Optional.of(ahead));
            return;
        }
        Optional<Lease> next = Optional.of(recorded.lease());
        while (next.isPresent()) {
            next = makeLeasedCall(next.get(), claims);
        }
    }

    /** Returns the next lease, if one was committed along with the result. */
    private Optional<Lease> makeLeasedCall(Lease lease, Claims claims) {
        LeaseKeeper.Kept kept = context.leaseKeeper().keep(lease);
        try (kept) {
            if (!kept.confirm()) {
                return Optional.empty();
            }
            LeasedCall.Outcome outcome = new LeasedCall(context, instance, allowance, lease)
                    .run(op -> seat.isWanted() ? claims.leaseAfter(op, lease) : Optional.empty());
            outcome.failure().ifPresent(cause -> endLease(lease, cause));
            return outcome.next();
        } finally {
            context.leasedGroups().forget(lease.group());
        }
    }

    private void endLease(Lease lease, RollbackCause cause) {
        if (!readers.isStopped() && cause.kind() != RollbackCause.Kind.OUTAGE) {
            blame(lease.held(), cause, false);
            return;
        }
        recording.run(lease.held(), attempts -> attempts.postpone(cause.delay()));
        if (!readers.isStopped()) {
            throw new Outage(cause);
        }
    }

    /** A lease ends with the first record that is made here. */
    private void blame(Attempts.Suspect held, RollbackCause rollbackCause, boolean crashSuspect) {
        Attempts.Suspect suspect = held.under(null);
        if (rollbackCause.kind() == RollbackCause.Kind.POSTPONED) {
            recording.run(held, attempts -> attempts.postpone(rollbackCause.delay()));
        } else if (counts(suspect, rollbackCause)) {
            boolean last = recording
                    .call(held, attempts -> Optional.of(attempts.charge(rollbackCause, true, onFailure.isPresent())))
                    .orElse(false);
            if (last) {
                handOver(
                        suspect,
                        rollbackCause,
                        crashSuspect
                                ? recording.call(
                                        suspect, attempts -> Optional.of(attempts.recordAhead(Call.ON_FAILURE)))
                                : Optional.empty());
            }
        } else if (held.lease() != null) {
            recording.run(held, attempts -> attempts.postpone(Duration.ZERO));
        }
    }

    /** Calls {@code @OnFailure}. If that is not to blame for a rollback, the message later gets one more attempt. */
    private void handOver(Attempts.Suspect suspect, RollbackCause rollbackCause, Optional<Attempts.Ahead> recorded) {
        var last = new Delivery(context, instance, allowance);
        last.runOnFailure(suspect, onFailure.orElseThrow(), rollbackCause.cause());
        Optional<RollbackCause> second = last.rollbackCause().filter(any -> !readers.isStopped());
        if (second.isPresent() && counts(suspect, second.get())) {
            recording.run(
                    suspect,
                    attempts -> attempts.giveUp(
                            rollbackCause.text().then(second.get().text())));
        } else if (!last.hasConsumed()) {
            recorded.ifPresent(ahead -> recording.run(suspect, attempts -> attempts.takeBack(ahead)));
        }
    }

    private boolean counts(Attempts.Suspect suspect, RollbackCause rollbackCause) {
        return switch (rollbackCause.kind()) {
            case FAILED, PERMANENT -> true;
            case DISTURBED -> !readers.freeRetries().grant(suspect);
            case POSTPONED, OUTAGE -> false;
        };
    }
}
