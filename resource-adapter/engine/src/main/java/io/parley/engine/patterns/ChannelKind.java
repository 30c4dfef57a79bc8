package io.parley.engine.patterns;

import io.parley.BrokerException;
import io.parley.DialogState;
import io.parley.Side;
import io.parley.engine.dialog.DialogKind;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The dialogs of channels and topics. Applications get only their own messages, and the broker does all the rest. */
final class ChannelKind implements DialogKind {
    @Override
    public boolean includes(UUID handle) {
        return Handles.isChannel(handle);
    }

    @Override
    public void allow(UUID handle, String verb) {
        throw new BrokerException(verb + " is not possible on dialog " + handle + ", which belongs to a channel or"
                + " topic: it is one-way, and the broker ends it. Just return from the handler, and send any answer"
                + " on a channel or dialog of its own.");
    }

    @Override
    public boolean isReadByBroker(StoredSide side) {
        return !isTarget(side);
    }

    @Override
    public StoredSide begin(Operation op, String fromService, String toService, String contract) {
        return ChannelSides.begin(op, fromService, toService, contract);
    }

    @Override
    public boolean isReplaceable() {
        return true;
    }

    @Override
    public Optional<Destination> hold(Operation op, StoredSide side) {
        return !isTarget(side) && ChannelSides.hasPredecessor(op, side)
                ? Optional.of(ChannelSides.BEHIND_PREDECESSOR)
                : Optional.empty();
    }

    /** A message without a key goes as if it had never been held. */
    @Override
    public StoredSide release(Operation op, StoredSide side, Destination direct, List<Envelope> held) {
        if (direct instanceof Destination.NewTarget target && KeylessSend.isWholeDialog(held)) {
            KeylessSend.deliver(op, side, target.service(), held.subList(0, 1));
            return side;
        }
        return DialogKind.super.release(op, side, direct, held);
    }

    @Override
    public void after(Operation op, StoredSide side, Event event) {
        if (isTarget(side)) {
            if (event == Event.LEFT_GROUP) {
                RenewalReminders.remindPeer(op, side);
            }
        } else if (Renewal.looksAfter(side)) {
            switch (event) {
                case TRANSMITTED -> Renewal.resume(op, side);
                case PEER_FINISHED -> RenewalReminders.leave(op, side, op.now());
                case LEFT_GROUP -> Renewal.wakeSuccessor(op, side);
            }
        }
    }

    /** A target's has a type of its own, which no peek or depth includes. */
    @Override
    public Payload endDialog(StoredSide side) {
        return isTarget(side) ? Payload.CLOSE_REQUEST : Payload.END_DIALOG;
    }

    /** If the broker's own message comes first, a target has been consumed and ends. */
    @Override
    public List<StoredMessage> ready(Operation op, Inbox inbox, Inbox.ErrorOrder order, int max) {
        if (!isTarget(inbox.side())) {
            return inbox.ready(op.now(), order, max);
        }
        List<StoredMessage> ready = inbox.ready(op.now(), Inbox.ErrorOrder.LAST, max);
        List<StoredMessage> own = ready.stream()
                .takeWhile(message -> !isEndedBy(inbox.side(), message.payload()))
                .toList();
        if (!own.isEmpty()) {
            RenewalReminders.claimed(op, inbox);
        } else if (!ready.isEmpty()) {
            StoredSide after = Inboxes.remove(op, inbox.side(), ready.subList(0, 1));
            op.messages().settle(inbox.side(), after, op.now());
            Receiving.endEmptied(op, after);
        }
        return own;
    }

    @Override
    public boolean isEndedBy(StoredSide side, Payload message) {
        return isTarget(side) && message.isSystem();
    }

    @Override
    public boolean goesWithItsMessage(StoredSide side) {
        return isTarget(side)
                && side.standing().state() == DialogState.DISCONNECTED_INBOUND
                && side.standing().farBroker() == null
                && side.counters().equals(StoredSide.Counters.ZERO);
    }

    /** A message without a key was the only one of its dialog. */
    @Override
    public void consumed(Operation op, StoredSide side, List<StoredMessage> messages) {
        Payload first = messages.get(0).payload();
        if (isTarget(side) && first.key() == null && !first.isSystem()) {
            Receiving.endEmptied(op, side);
        } else if (isTarget(side)) {
            RenewalReminders.consumed(op, side);
        }
    }

    private static boolean isTarget(StoredSide side) {
        return side.side() == Side.TARGET;
    }
}
