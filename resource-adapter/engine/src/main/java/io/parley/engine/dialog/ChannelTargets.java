package io.parley.engine.dialog;

import io.parley.BrokerException;
import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The receiving sides of channels' dialogs. Applications get only their own messages, and the broker ends the side. */
public final class ChannelTargets {
    /** The handles and group ids of the sides that the broker has ended in one transaction. */
    private static final class Ended {
        final Set<UUID> ids = new HashSet<>();
    }

    private ChannelTargets() {}

    public static boolean isTarget(Endpoint side) {
        return Handles.isChannel(side.handle()) && side.side() == Side.TARGET;
    }

    /** How a side is told that its peer has ended. A channel's has a type of its own, which no peek or depth includes. */
    static Payload endOf(Endpoint side) {
        return isTarget(side) ? Payload.CLOSE_REQUEST : Payload.END_DIALOG;
    }

    /** A peer's messages, with {@link #endOf} in the place of EndDialog. */
    static List<Envelope> asStored(Endpoint to, List<Envelope> envelopes) {
        return envelopes.stream()
                .map(envelope -> isTarget(to) && envelope.payload().type().equals(MessageTypes.END_DIALOG)
                        ? new Envelope(envelope.sequence(), envelope.enqueuedAt(), endOf(to))
                        : envelope)
                .toList();
    }

    /** The application's messages at the front. If the broker's own comes first, the side has been consumed and ends. */
    static List<StoredMessage> ready(Operation op, Inbox inbox, int max) {
        List<StoredMessage> ready = inbox.ready(op.now(), Inbox.ErrorOrder.LAST, max);
        List<StoredMessage> own = ready.stream()
                .takeWhile(message -> !message.payload().isSystem())
                .toList();
        if (own.isEmpty() && !ready.isEmpty()) {
            Endpoint after = Inboxes.remove(op, inbox.endpoint(), ready.subList(0, 1));
            op.messages().settle(inbox.endpoint(), after, op.now());
            end(op, after);
        }
        return own;
    }

    /** A message has left a side, which has been settled. One without a key was the only one of its dialog. */
    static void consumed(Operation op, Endpoint side, StoredMessage message) {
        if (isTarget(side)
                && message.payload().key() == null
                && !message.payload().isSystem()) {
            end(op, side);
        }
    }

    /** Whether a RECEIVE that names this handle or group finds it gone only because this transaction emptied it. */
    public static boolean wasEmptied(Operation op, UUID id) {
        return op.transaction().attachment(Ended.class, Ended::new).ids.contains(id);
    }

    /** Throws if the dialog is a channel's. */
    static void refuse(UUID handle, String verb) {
        if (Handles.isChannel(handle)) {
            throw new BrokerException(verb + " is not possible on dialog " + handle + ", which belongs to a channel or"
                    + " topic: it is one-way, and the broker ends it. Just return from the handler, and send any answer"
                    + " on a channel or dialog of its own.");
        }
    }

    private static void end(Operation op, Endpoint side) {
        Collections.addAll(
                op.transaction().attachment(Ended.class, Ended::new).ids,
                side.handle(),
                side.group().id());
        // A claim need not have read the peer's signal. A lone side has no peer.
        boolean lone = side.standing().state() == DialogState.DISCONNECTED_INBOUND;
        Ending.end(op, lone ? side : op.lockToEnd(side.handle()), null);
    }
}
