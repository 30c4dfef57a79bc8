package io.parley.engine.dialog;

import io.parley.BrokerException;
import io.parley.MessageTypes;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.dialog.send.Sending;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredSide;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** BEGIN CONVERSATION TIMER. A timer is its message, stored at once and delayed, so it fires exactly once. */
final class Timers {
    private Timers() {}

    static void set(Operation op, UUID handle, Duration timeout) {
        if (timeout.isNegative()) {
            throw new BrokerException(8410, "The timer's timeout " + timeout + " is negative; give zero or more.");
        }
        StoredSide side = op.lock(handle);
        if (Sending.isLate(op, side)) {
            // The dialog's last message is waiting, and would have ended the side before this timer fired.
            Inboxes.cancel(op, side, Payload::isTimer);
            return;
        }
        if (!side.canSend(op.now())) {
            throw CallErrors.wrongState(8458, "BEGIN CONVERSATION TIMER", side, op.now());
        }
        long due = BrokerClock.after(op.now(), timeout);
        if (due > side.terms().expiresAt()) {
            throw new BrokerException(
                    8410,
                    "The timer would fire after the lifetime of dialog " + handle + " ends, at "
                            + Instant.ofEpochMilli(side.terms().expiresAt()) + "; give a shorter timeout.");
        }
        StoredSide after = Inboxes.cancel(op, side, Payload::isTimer);
        after = Inboxes.addOwn(op, after, Payload.system(MessageTypes.DIALOG_TIMER, StoredBody.EMPTY, due));
        MessageRouter.store(op, side, after);
    }
}
