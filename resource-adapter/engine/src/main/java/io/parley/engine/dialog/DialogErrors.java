package io.parley.engine.dialog;

import io.parley.BrokerError;
import io.parley.DialogState;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.dialog.send.Arrivals;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A broker fails a dialog. It never ends one: each side gets an Error, and must END (DLG-6). */
public final class DialogErrors {
    public static final BrokerError EXPIRED = new BrokerError(-8489, "The dialog has outlived its LIFETIME.");

    private DialogErrors() {}

    /** The Error for the side that refused a message, given the one for its sender. */
    public static BrokerError forReceiver(BrokerError refusal) {
        return refusal.code() == -9615 ? new BrokerError(-9616, refusal.description()) : refusal;
    }

    /**
     * Fails a locked side, which the caller must then {@link MessageRouter#store}. What it had yet to transmit becomes dead
     * letters, and so does the Error itself if the side has ended.
     */
    public static StoredSide fail(Operation op, StoredSide side, BrokerError own, @Nullable BrokerError forPeer) {
        Trace.CONVERSATION.of("Broker Initiated Error", side, "error " + own.code());
        StoredSide failed = forPeer == null ? side : tellPeer(op, side, forPeer);
        failed = MessageRouter.abandon(op, failed, own.description());
        if (side.hasEnded()) {
            var error = new Envelope(side.nextOutOfBandPlace(), op.now(), ErrorBodies.payload(own, 0));
            DeadLetters.unread(op, side, error, Failure.because(UnreadMessages.AFTER_END, op.now()));
            return failed;
        }
        if (!side.canSend(op.now())) {
            return failed;
        }
        failed = Inboxes.cancel(op, failed, Payload::isError);
        return Inboxes.addOwn(op, failed, ErrorBodies.payload(own, 0)).in(DialogState.ERROR);
    }

    /** Gives the peer an Error as this side's signal, unless either side has a signal already. */
    static StoredSide tellPeer(Operation op, StoredSide side, BrokerError error) {
        if (!side.standing().farIsLocal() && !RemoteSides.isFinished(side, op.now())) {
            RemoteSides.tellPeer(op, side, error);
        }
        boolean endIsHeld = side.standing().state() == DialogState.DISCONNECTED_OUTBOUND && side.signal() == null;
        StoredSide peer =
                side.canSend(op.now()) || endIsHeld ? op.localPeer(side).orElse(null) : null;
        if (peer == null || peer.hasEnded() || peer.state(op.now()) == DialogState.ERROR) {
            return side;
        }
        Arrivals.enqueue(op, peer, MessageRouter.numbered(op, side, List.of(ErrorBodies.payload(error, 0))));
        return side.afterSending(1);
    }
}
