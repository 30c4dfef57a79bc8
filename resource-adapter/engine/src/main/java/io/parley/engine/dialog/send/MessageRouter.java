package io.parley.engine.dialog.send;

import io.parley.DialogState;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.DialogErrors;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Payload;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Takes a locked side's messages to their destination. The caller must {@link #store} the side that comes back. */
public final class MessageRouter {
    private static final Destination BEHIND_OTHERS = new Destination.Held("");

    private static final String IN_DOUBT = "It was not acknowledged, but may have been delivered. ";

    private MessageRouter() {}

    /** Where a new message goes: behind those that wait, if any do. */
    public static Destination destination(Operation op, StoredSide side) {
        return side.standing().transmitting() ? BEHIND_OTHERS : Destinations.of(op, side);
    }

    /** Gives payloads the side's next sequence numbers. */
    public static List<Envelope> numbered(Operation op, StoredSide side, List<Payload> payloads) {
        List<Envelope> envelopes = new ArrayList<>(payloads.size());
        for (Payload payload : payloads) {
            envelopes.add(new Envelope(side.counters().send() + envelopes.size(), op.now(), payload));
        }
        return envelopes;
    }

    /** Sends newly numbered messages that a direct destination is known to accept. */
    public static StoredSide send(Operation op, StoredSide side, Destination destination, List<Envelope> envelopes) {
        StoredSide sent = side.afterSending(envelopes.size());
        trace(side, destination);
        if (sent.standing().state() == DialogState.STARTED_OUTBOUND) {
            sent = sent.in(DialogState.CONVERSING);
        }
        if (destination instanceof Destination.Held || destination instanceof Destination.Remote) {
            if (!side.standing().farIsLocal()) {
                op.dialogs().remoteSends().sending(op, side);
            }
            return hold(op, sent, destination instanceof Destination.Held held ? held.status() : "", envelopes);
        }
        if (destination instanceof Destination.Gone gone) {
            DeadLetters.undelivered(op, sent, envelopes, gone.error().description());
            // A side that is ending, or has had its peer's signal, needs no Error to make it end.
            return envelopes.get(0).payload().endsDialog() || !side.canSend(op.now())
                    ? sent
                    : DialogErrors.fail(op, sent, gone.error(), null);
        }
        return deliver(op, sent, destination, envelopes);
    }

    static void trace(StoredSide side, Destination destination) {
        if (Trace.MESSAGE_CLASSIFY.isOn()) {
            boolean local = destination instanceof Destination.Peer || destination instanceof Destination.NewTarget;
            Trace.MESSAGE_CLASSIFY.of(
                    local ? "Local" : destination instanceof Destination.Remote ? "Remote" : "Delayed",
                    side,
                    destination instanceof Destination.Held held ? held.status() : "");
        }
    }

    /** Stores what has changed about a side. */
    public static StoredSide store(Operation op, StoredSide before, StoredSide after) {
        op.sides().update(before, after);
        return after;
    }

    public static StoredSide deliver(Operation op, StoredSide side, Destination direct, List<Envelope> envelopes) {
        if (direct instanceof Destination.Peer peer) {
            Arrivals.enqueue(op, peer.side(), envelopes);
            return side;
        }
        Service service = ((Destination.NewTarget) direct).service();
        UUID here = op.catalog().broker().id();
        Arrivals.enqueue(
                op, Arrivals.createTarget(op, service, side.terms(), op.serviceName(side), here, true), envelopes);
        return side.linkedTo(here, true);
    }

    private static StoredSide hold(Operation op, StoredSide side, String status, List<Envelope> envelopes) {
        var table = op.storage().transmissionQueue();
        if (!side.standing().transmitting()) {
            table.insertStatus(side.handle(), status);
        }
        op.storage().outgoing().insert(side.handle(), envelopes);
        op.transaction().count(Counter.TRANSMISSION_MESSAGES_ENQUEUED, envelopes.size());
        return side.transmitting(true);
    }

    /** Empties a side's part of the transmission queue, and hands over what was in it a page at a time. */
    public static StoredSide withdraw(Operation op, StoredSide side, Consumer<List<Envelope>> withdrawn) {
        if (!side.standing().transmitting()) {
            return side;
        }
        var table = op.storage().transmissionQueue();
        for (List<Envelope> page = table.first(side.handle(), UnreadMessages.PAGE);
                !page.isEmpty();
                page = table.first(side.handle(), UnreadMessages.PAGE)) {
            page.forEach(envelope -> table.delete(side.handle(), envelope));
            op.transaction().count(Counter.TRANSMISSION_MESSAGES_DEQUEUED, page.size());
            withdrawn.accept(page);
        }
        table.deleteStatus(side.handle());
        return side.transmitting(false);
    }

    /**
     * For a copy or an earlier state of a database, whose original may have sent what here has yet to leave. Makes dead
     * letters that say so, and stores the side.
     */
    public static StoredSide abandonUnsentOfCopy(Operation op, StoredSide side, String reason) {
        boolean unsent = side.standing().transmitting()
                && !side.standing().farIsLocal()
                && RemoteSides.find(op, side).isEmpty();
        return unsent
                ? store(op, side, withdraw(op, side, page -> DeadLetters.unsent(op, side, page, IN_DOUBT, reason)))
                : side;
    }

    /** Makes dead letters of a side's messages in the transmission queue. */
    public static StoredSide abandon(Operation op, StoredSide side, String reason) {
        RemoteDialog.Far far = side.standing().transmitting()
                ? RemoteSides.find(op, side).map(RemoteDialog::far).orElse(null)
                : null;
        if (far == null) {
            return withdraw(op, side, page -> DeadLetters.undelivered(op, side, page, reason));
        }
        // Only a peer that has ended is sure to take nothing more.
        String fate = far.ended() ? DeadLetters.NEVER_DELIVERED : IN_DOUBT;
        return withdraw(op, side, page -> {
            page.stream()
                    .filter(held -> held.sequence() < far.acknowledged())
                    .forEach(held -> Bodies.release(op, held.payload()));
            DeadLetters.unsent(
                    op,
                    side,
                    page.stream()
                            .filter(held -> held.sequence() >= far.acknowledged())
                            .toList(),
                    fate,
                    reason);
        });
    }
}
