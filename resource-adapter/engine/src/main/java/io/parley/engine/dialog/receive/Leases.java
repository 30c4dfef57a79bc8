package io.parley.engine.dialog.receive;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.failures.FailureTable.Call;
import io.parley.engine.store.failures.FailureTable.Failing;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * Tells which messages are leased. A lease is an attempt that is recorded before its call, and the hold on its message is
 * its time. One that has run out is still its holder's, until another reader records an attempt of its own.
 */
public final class Leases {
    private Leases() {}

    /** The lease on a message, whether or not it has run out. */
    public static Optional<Failing> on(Operation op, UUID handle, StoredMessage message) {
        return message.attempts().recorded()
                ? op.storage().failures().find(handle, message.place()).filter(row -> row.unfinished() == Call.LEASED)
                : Optional.empty();
    }

    /** Whether a message has a lease that has not run out. */
    public static boolean isRunning(Operation op, UUID handle, StoredMessage message) {
        return message.attempts().heldUntil() > op.now()
                && on(op, handle, message).isPresent();
    }

    /** The same for any message of a group. It needs no lock, and without one the answer may be out of date. */
    public static boolean isRunningIn(Operation op, UUID groupId) {
        return op.storage()
                .failures()
                .leaseIn(groupId)
                .flatMap(lease -> op.messages().at(lease.handle(), lease.place()))
                .filter(message -> message.attempts().heldUntil() > op.now())
                .isPresent();
    }

    /** The leased message of the group in which this one has been claimed. It may be that one itself. */
    public static Optional<Receiving.Ready> beside(Operation op, Receiving.Ready claimed, boolean mayHaveOthers) {
        Inbox own = Objects.requireNonNull(claimed.inbox());
        UUID groupId = claimed.side().group().id();
        boolean impossible = own.candidates().stream()
                        .noneMatch(message -> message.attempts().recorded())
                && (!mayHaveOthers || op.sides().inGroup(groupId).size() == 1);
        return impossible
                ? Optional.empty()
                : op.storage().failures().leaseIn(groupId).flatMap(lease -> lock(op, lease.handle(), lease.place()));
    }

    /** Locks a side, and reads the message that it could receive next at a place. */
    public static Optional<Receiving.Ready> lock(Operation op, UUID handle, long place) {
        return op.sides()
                .lock(handle)
                .filter(side -> !side.hasEnded())
                .map(side -> op.messages().inbox(side, 1))
                .flatMap(inbox -> inbox.at(place).map(message -> new Receiving.Ready(inbox, message)));
    }
}
