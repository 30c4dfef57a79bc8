package io.parley.engine.activation;

import io.parley.ReceivedMessage;
import io.parley.engine.activation.binding.Handler;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.store.messages.LeaseRows;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/**
 * A reader's right to call a leased handler with one message, and to commit what it returns.
 *
 * @param held the message, which only this lease's holder can lock by it
 * @param message as it was before this attempt was recorded
 */
record Lease(Attempts.Suspect held, Handler handler, Receiving.Ready ready, ReceivedMessage message) {
    Duration length() {
        return handler.lease().orElseThrow();
    }

    UUID group() {
        return ready.side().group().id();
    }

    /** The message, for the transaction that consumes it. It is empty if the lease has passed to another. */
    Optional<Receiving.Ready> take(Operation op) {
        String reason = Objects.requireNonNull(held.lease()).reason();
        return Receiving.takeLeased(op, new LeaseRows.Leased(ready.side(), ready.message(), reason))
                .or(() -> held.lock(op));
    }
}
