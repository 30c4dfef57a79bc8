package io.parley.engine.activation;

import io.parley.ReceivedMessage;
import io.parley.engine.activation.binding.Handler;
import io.parley.engine.dialog.receive.Receiving;
import java.time.Duration;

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
}
