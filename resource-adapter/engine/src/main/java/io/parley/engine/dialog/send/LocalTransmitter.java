package io.parley.engine.dialog.send;

import io.parley.BrokerError;
import io.parley.engine.dialog.DialogErrors;
import io.parley.engine.dialog.DialogKind;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.transport.TransmissionTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Delivers the messages that were held for a local service, in order, once the cause is gone. */
public final class LocalTransmitter {
    private final Dialogs dialogs;
    private UUID cursor = Handles.FIRST;
    private boolean rewound;

    /** The first failure of a side in this walk. It is thrown at the end, so that it holds up no other. */
    private @Nullable RuntimeException failure;

    public LocalTransmitter(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** Makes the next step start at the beginning. */
    public void rewind() {
        cursor = Handles.FIRST;
        rewound = true;
    }

    /** Looks at the next page of the sides that have messages waiting. Returns whether more should follow at once. */
    public boolean step() {
        List<TransmissionTable.Waiting> page =
                dialogs.call(op -> op.storage().transmissionQueue().waitingAfter(cursor));
        boolean more = page.size() == TransmissionTable.PAGE;
        cursor = more ? page.get(page.size() - 1).handle() : Handles.FIRST;
        if (!page.isEmpty()) {
            // A transaction may have to lock its sides' transport lane, and two lanes could deadlock.
            dialogs.call(op -> page.stream()
                            .filter(one -> mayMove(op, one))
                            .map(TransmissionTable.Waiting::handle)
                            .collect(Collectors.groupingBy(RemoteSides::lane)))
                    .values()
                    .forEach(this::release);
        }
        rewound &= more;
        if (!more && failure != null) {
            RuntimeException first = failure;
            failure = null;
            throw first;
        }
        return rewound;
    }

    /** Drains sides together or, if that fails, each by itself. */
    private void release(List<UUID> handles) {
        List<UUID> left = handles;
        try {
            while (!left.isEmpty()) {
                List<UUID> next = left;
                left = dialogs.call(op -> drainSome(op, next));
            }
        } catch (RuntimeException e) {
            if (left.size() > 1) {
                left.forEach(handle -> release(List.of(handle)));
            } else if (failure == null) {
                failure = e;
            }
        }
    }

    /** Delivers about a page of messages, and passes over sides that are locked. Returns those with more to deliver. */
    private static List<UUID> drainSome(Operation op, List<UUID> handles) {
        var left = new ArrayDeque<>(handles);
        long mostDelivered = 0;
        while (!left.isEmpty() && mostDelivered < UnreadMessages.PAGE) {
            StoredSide side = op.sides().tryLock(left.remove()).orElse(null);
            if (side != null) {
                mostDelivered += side.counters().send();
                if (drain(op, side)) {
                    left.add(side.handle());
                }
            }
        }
        return List.copyOf(left);
    }

    /**
     * Decided without a statement where possible, since a backlog may wait for days. Only an application's own dialog
     * needs this walk to notice that its peer has ended.
     */
    private boolean mayMove(Operation op, TransmissionTable.Waiting waiting) {
        Destination expected = Destinations.byDefinitions(op, waiting);
        boolean heldAsBefore = op.dialogs().kind(waiting.handle()).isReplaceable()
                && expected.equals(new Destination.Held(waiting.status()));
        if (op.now() < waiting.expiresAt() && (expected instanceof Destination.Remote || heldAsBefore)) {
            return false;
        }
        // After a change of definitions it is likely to move, and reading it before it is locked would be wasted.
        return (rewound && expected instanceof Destination.NewTarget) || hasChanged(op, waiting);
    }

    private static boolean hasChanged(Operation op, TransmissionTable.Waiting waiting) {
        return op.sides()
                .find(waiting.handle())
                .filter(side -> isOver(side, op.now()) || hasChanged(Destinations.of(op, side), waiting.status()))
                .isPresent();
    }

    private static boolean hasChanged(Destination destination, String status) {
        return !(destination instanceof Destination.Remote) && !destination.equals(new Destination.Held(status));
    }

    static boolean isOver(StoredSide side, long now) {
        return side.signal() != null || now >= side.terms().expiresAt();
    }

    static String whyOver(Operation op, StoredSide side) {
        if (side.signal() == null) {
            return DialogErrors.EXPIRED.description();
        }
        if (side.signal() != Signal.FAILED) {
            return "The other side had ended.";
        }
        // The dead letters must tell of an Error that no application gets.
        List<StoredMessage> inbox = op.kind(side).isReadByBroker(side)
                ? op.messages().inbox(side, 1).outOfBand()
                : List.of();
        return inbox.stream()
                .flatMap(message -> ErrorBodies.read(message.payload()).stream())
                .map(BrokerError::description)
                .findFirst()
                .orElse("The dialog had failed; its Error says why.");
    }

    /** Delivers one page of a locked side's messages, if it can. Returns whether more can follow at once. */
    public static boolean drain(Operation op, StoredSide side) {
        if (!side.standing().transmitting()) {
            return false;
        }
        Destination destination = Destinations.of(op, side);
        if (destination instanceof Destination.NewTarget
                && op.dialogs().routes(op.catalog()).endpoint().isPresent()) {
            // The routes may just have changed, while the transport is sending the first message by the old ones.
            RemoteSides.lockLane(op, RemoteSides.lane(side.handle()));
            destination = Destinations.of(op, side);
        }
        StoredSide after;
        if (isOver(side, op.now())) {
            after = MessageRouter.abandon(op, side, whyOver(op, side));
        } else if (destination instanceof Destination.Remote) {
            return false;
        } else if (destination instanceof Destination.Held held) {
            op.storage().transmissionQueue().updateStatus(side.handle(), held.status());
            return false;
        } else if (destination instanceof Destination.Gone gone) {
            after = DialogErrors.fail(op, side, gone.error(), null);
        } else {
            after = deliverPage(op, side, destination);
        }
        storeOrClose(op, side, after);
        return after.standing().transmitting();
    }

    /** Stores a side, or closes it if it has ended and was waiting only for its messages to leave. */
    static void storeOrClose(Operation op, StoredSide side, StoredSide after) {
        if (after.hasEnded() && !after.standing().transmitting()) {
            Ending.close(op, side, UnreadMessages.setAside(op, after, UnreadMessages.AFTER_END), op.localPeer(after));
        } else {
            MessageRouter.store(op, side, after);
            if (side.standing().transmitting() && !after.standing().transmitting()) {
                op.kind(after).after(op, after, DialogKind.Event.TRANSMITTED);
            }
        }
    }

    private static StoredSide deliverPage(Operation op, StoredSide side, Destination direct) {
        var table = op.storage().transmissionQueue();
        String contract = side.terms().contract();
        List<Envelope> page = table.first(side.handle(), UnreadMessages.PAGE);
        Optional<BrokerError> refusal = direct instanceof Destination.NewTarget target
                ? Arrivals.refusal(target.service(), contract)
                : Optional.empty();
        List<Envelope> accepted = new ArrayList<>();
        for (Envelope held : page) {
            refusal = refusal.or(() -> Arrivals.refusal(op, contract, side.side(), held.payload()));
            if (refusal.isPresent()) {
                break;
            }
            table.delete(side.handle(), held);
            accepted.add(new Envelope(held.sequence(), op.now(), held.payload()));
        }
        op.transaction().count(Counter.TRANSMISSION_MESSAGES_DEQUEUED, accepted.size());
        StoredSide after = accepted.isEmpty() ? side : op.kind(side).release(op, side, direct, accepted);
        if (refusal.isPresent()) {
            return DialogErrors.fail(op, after, refusal.get(), DialogErrors.forReceiver(refusal.get()));
        }
        if (page.size() == UnreadMessages.PAGE) {
            return after;
        }
        table.deleteStatus(side.handle());
        return after.transmitting(false);
    }
}
