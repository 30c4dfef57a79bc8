package io.parley.engine.activation;

import io.parley.BrokerException;
import io.parley.engine.activation.binding.Handler;
import io.parley.engine.dialog.Receiving;
import io.parley.engine.store.FailureTable.Call;
import io.parley.engine.store.SqlFailures;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** One thread's work for a service program: deliveries until nothing is ready, and what follows when one fails. */
final class Reader {
    private final Assignment assignment;
    private final Program.Instance instance;
    private final Readers readers;
    private final Readers.Seat seat;
    private final Recording recording;
    private final Optional<Handler> onFailure;

    Reader(Assignment assignment, Program.Instance instance, Readers readers, Readers.Seat seat) {
        this.assignment = assignment;
        this.instance = instance;
        this.readers = readers;
        this.seat = seat;
        this.recording = new Recording(assignment.dialogs());
        this.onFailure = assignment.handlers().onFailure();
    }

    void run() {
        while (!recording.hasFailed() && seat.beginSearch()) {
            var claims = new Claims(assignment, readers.crashSuspects(), this, seat::found);
            try {
                Delivery delivery = new Delivery(assignment, instance);
                delivery.run(claims::next, () -> !readers.isStopped(), claims::releaseTaken);
                settle(delivery, claims, false);
                seat.settled(!delivery.taken().isEmpty());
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
        Mishap mishap = delivery.mishap().orElse(null);
        List<Receiving.Ready> taken = delivery.taken();
        if (mishap == null || readers.isStopped() || (taken.isEmpty() && SqlFailures.isLostRace(mishap.cause()))) {
            claims.searchAgainIf(mishap != null);
        } else if (taken.isEmpty() || mishap.cause() instanceof Program.Unavailable) {
            throw new BrokerException(
                    "A reader of queue " + assignment.settings().queue() + " stops for now.", mishap.cause());
        } else if (mishap.kind() == Mishap.Kind.OUTAGE) {
            throw new Outage(mishap);
        } else if (taken.size() == 1) {
            blame(Attempts.Suspect.of(taken.get(0)), mishap, crashSuspect);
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
                var single = new Delivery(assignment, instance);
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
        boolean free = assignment
                .dialogs()
                .call(op -> op.endpoints().tryLock(suspect.handle()).isPresent());
        Optional<Attempts.Ahead> recorded = free
                ? recording.call(suspect, attempts -> attempts.recordNextCall(onFailure.isPresent()))
                : Optional.empty();
        recorded.ifPresent(ahead -> {
            if (ahead.call() == Call.ON_FAILURE) {
                handOver(suspect, Mishap.because(Attempts.SERVER_ENDED), Optional.of(ahead));
                return;
            }
            var single = new Delivery(assignment, instance);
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

    private void blame(Attempts.Suspect suspect, Mishap mishap, boolean crashSuspect) {
        if (mishap.kind() == Mishap.Kind.POSTPONED) {
            recording.run(suspect, attempts -> attempts.postpone(mishap.delay()));
        } else if (counts(suspect, mishap)) {
            boolean last = recording
                    .call(suspect, attempts -> Optional.of(attempts.charge(mishap, true, onFailure.isPresent())))
                    .orElse(false);
            if (last) {
                handOver(
                        suspect,
                        mishap,
                        crashSuspect
                                ? recording.call(
                                        suspect, attempts -> Optional.of(attempts.recordAhead(Call.ON_FAILURE)))
                                : Optional.empty());
            }
        }
    }

    /** Calls {@code @OnFailure}. If that is not to blame for a rollback, the message later gets one more attempt. */
    private void handOver(Attempts.Suspect suspect, Mishap mishap, Optional<Attempts.Ahead> recorded) {
        var last = new Delivery(assignment, instance);
        last.runOnFailure(suspect, onFailure.orElseThrow(), mishap.cause());
        Optional<Mishap> second = last.mishap().filter(any -> !readers.isStopped());
        if (second.isPresent() && counts(suspect, second.get())) {
            recording.run(
                    suspect,
                    attempts -> attempts.giveUp(mishap.text().then(second.get().text())));
        } else if (!last.hasConsumed()) {
            recorded.ifPresent(ahead -> recording.run(suspect, attempts -> attempts.takeBack(ahead)));
        }
    }

    private boolean counts(Attempts.Suspect suspect, Mishap mishap) {
        return switch (mishap.kind()) {
            case FAILED, PERMANENT -> true;
            case DISTURBED -> !readers.freeRetries().grant(suspect);
            case POSTPONED, OUTAGE -> false;
        };
    }
}
