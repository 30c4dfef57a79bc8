package io.parley.engine.activation;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.Log;
import io.parley.engine.store.StoreTransaction;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;

/** Charges the first message of each dialog that a transaction took by RECEIVE, if it rolls back. */
final class ExplicitRollback {
    private final Dialogs dialogs;
    private final WithheldGroups withheld;
    private final StoreTransaction transaction;
    private final Map<UUID, Attempts.Suspect> suspects = new LinkedHashMap<>();
    private final Set<UUID> groups = new HashSet<>();
    private final Set<Integer> queues = new HashSet<>();

    private ExplicitRollback(Operation op, WithheldGroups withheld) {
        this.dialogs = op.dialogs();
        this.withheld = withheld;
        this.transaction = op.transaction();
        transaction.completionActions().onRollback(this::rolledBack);
    }

    static void note(Operation op, WithheldGroups withheld, List<Receiving.Ready> taken) {
        op.transaction()
                .attachment(ExplicitRollback.class, () -> new ExplicitRollback(op, withheld))
                .note(taken);
    }

    private synchronized void note(List<Receiving.Ready> taken) {
        for (Receiving.Ready ready : taken) {
            suspects.computeIfAbsent(ready.side().handle(), any -> Attempts.Suspect.of(ready));
            groups.add(ready.side().group().id());
            queues.add(ready.side().queueId());
        }
    }

    // SQL does not work here, so another thread does the counting.
    private synchronized void rolledBack() {
        Optional<RollbackCause> known = transaction.failure().map(RollbackCause::ofBroker);
        if (dialogs.store().isClosed()
                || known.filter(rollbackCause -> rollbackCause.kind() != RollbackCause.Kind.FAILED)
                        .isPresent()) {
            return;
        }
        RollbackCause rollbackCause =
                known.orElseGet(() -> RollbackCause.because("The transaction that received it was rolled back."));
        List<Attempts.Suspect> charged = List.copyOf(suspects.values());
        List<Integer> toWake = List.copyOf(queues);
        withheld.startRecording(this, Set.copyOf(groups));
        try {
            dialogs.store().host().workers().run("parley-rollback", () -> charge(charged, rollbackCause, toWake));
        } catch (RejectedExecutionException e) {
            withheld.recorded(this);
            Log.FAILURE_NOT_RECORDED.logCaused(e, charged.get(0).handle());
        }
    }

    private void charge(List<Attempts.Suspect> charged, RollbackCause rollbackCause, List<Integer> toWake) {
        var recording = new FailureRecorder(dialogs);
        try {
            for (int i = 0; i < charged.size() && !recording.hasFailed(); i++) {
                recording.run(charged.get(i), attempts -> attempts.charge(rollbackCause, false, false));
            }
        } finally {
            withheld.recorded(this);
            toWake.forEach(queueId -> dialogs.store().wakeups().bell(queueId).ring());
        }
    }
}
