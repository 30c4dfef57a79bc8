package io.parley.engine.patterns;

import io.parley.BrokerError;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.Destinations;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The dialogs of one key, whose group this transaction holds. */
final class KeyDialogs {
    private final Operation op;
    private final @Nullable StoredSide newest;

    /** Null if the newest dialog cannot be used. */
    private final @Nullable Destination destination;

    // The destination is found now because a batch's first write forgets the peers that came with the locks.
    KeyDialogs(Operation op, List<StoredSide> sides) {
        this.op = op;
        this.newest = sides.isEmpty() ? null : ChannelSides.oldestFirst(sides).get(sides.size() - 1);
        Destination found = null;
        if (newest != null && newest.canSend(op.now())) {
            found = sides.size() > 1 ? ChannelSides.BEHIND_PREDECESSOR : MessageRouter.destination(op, newest);
        }
        this.destination = found instanceof Destination.Gone ? null : found;
    }

    void send(List<ChannelMessage> parcels) {
        List<Payload> payloads = parcels.stream().map(ChannelMessage::payload).toList();
        ChannelAddress address = parcels.get(0).address();
        if (newest == null) {
            StoredSide first = address.newSide(op, parcels.get(0).lane());
            Destination found = Destinations.of(op, first);
            if (isRefused(op, address, first, found, payloads)) {
                op.sides().dropGroupIfEmpty(first.group().id());
            } else {
                begin(first, found, payloads);
            }
        } else if (destination == null) {
            ChannelSides.setTimer(op, newest, newest, op.now());
            begin(ChannelSides.successor(op, newest), ChannelSides.BEHIND_PREDECESSOR, payloads);
        } else if (!isRefused(op, address, newest, destination, payloads)) {
            MessageRouter.store(
                    op,
                    newest,
                    MessageRouter.send(op, newest, destination, MessageRouter.numbered(op, newest, payloads)));
        }
    }

    /** Makes dead letters of messages that the target refuses, so that it holds up nobody else. */
    static boolean isRefused(
            Operation op, ChannelAddress address, StoredSide side, Destination destination, List<Payload> payloads) {
        Optional<BrokerError> refusal = address.refusal(destination);
        refusal.ifPresent(error ->
                DeadLetters.undelivered(op, side, MessageRouter.numbered(op, side, payloads), error.description()));
        return refusal.isPresent();
    }

    private void begin(StoredSide side, Destination to, List<Payload> payloads) {
        op.sides().insert(side, op.now());
        StoredSide sent = MessageRouter.send(op, side, to, MessageRouter.numbered(op, side, payloads));
        ChannelSides.setTimer(op, side, sent, Renewal.whenIdle(op.now()));
    }
}
