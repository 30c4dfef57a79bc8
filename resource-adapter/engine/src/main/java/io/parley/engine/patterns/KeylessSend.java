package io.parley.engine.patterns;

import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Arrivals;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.Destinations;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Service;
import java.util.List;

/** Sends a message on a dialog of its own, which is ended at once. It can neither wait for another nor hold one up. */
final class KeylessSend {
    private KeylessSend() {}

    static void send(Operation op, ChannelMessage parcel) {
        StoredSide side = parcel.address().newSide(op, parcel.lane());
        Destination destination = Destinations.of(op, side);
        List<Payload> message = List.of(parcel.payload());
        if (KeyDialogs.isRefused(op, parcel.address(), side, destination, message)) {
            return;
        }
        if (destination instanceof Destination.NewTarget target) {
            deliver(op, side, target.service(), MessageRouter.numbered(op, side, message));
            return;
        }
        op.sides().create(side.group());
        op.sides().insert(side, op.now());
        List<Envelope> envelopes = MessageRouter.numbered(op, side, List.of(parcel.payload(), Payload.END_DIALOG));
        MessageRouter.store(
                op, side, MessageRouter.send(op, side, destination, envelopes).in(DialogState.DISCONNECTED_OUTBOUND));
    }

    /** Whether a dialog's first messages are one without a key, and its end. */
    static boolean isWholeDialog(List<Envelope> first) {
        return first.size() == 2
                && first.get(0).payload().key() == null
                && first.get(1).payload().type().equals(MessageTypes.END_DIALOG);
    }

    /** The sending side has nothing left to do, so the receiving one is given no peer. */
    static void deliver(Operation op, StoredSide side, Service to, List<Envelope> message) {
        Arrivals.enqueue(op, Arrivals.createLoneTarget(op, to, side.terms(), op.serviceName(side)), message);
    }
}
