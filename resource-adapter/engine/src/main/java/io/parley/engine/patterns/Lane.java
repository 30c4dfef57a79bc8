package io.parley.engine.patterns;

import io.parley.BrokerError;
import io.parley.engine.dialog.DeadLetters;
import io.parley.engine.dialog.Destination;
import io.parley.engine.dialog.Destinations;
import io.parley.engine.dialog.Dispatch;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Payload;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The dialogs of one key, whose group this transaction holds. */
final class Lane {
    private final Operation op;
    private final @Nullable Endpoint newest;

    /** Null if the newest dialog cannot be used. */
    private final @Nullable Destination destination;

    // The destination is found now because a batch's first write forgets the peers that came with the locks.
    Lane(Operation op, List<Endpoint> sides) {
        this.op = op;
        this.newest = sides.isEmpty() ? null : ChannelSides.oldestFirst(sides).get(sides.size() - 1);
        Destination found = null;
        if (newest != null && newest.canSend(op.now())) {
            found = sides.size() > 1 ? ChannelSides.BEHIND_PREDECESSOR : Dispatch.destination(op, newest);
        }
        this.destination = found instanceof Destination.Gone ? null : found;
    }

    void send(List<Parcel> parcels) {
        List<Payload> payloads = parcels.stream().map(Parcel::payload).toList();
        Address address = parcels.get(0).address();
        if (newest == null) {
            Endpoint first = address.newSide(op, parcels.get(0).lane());
            Destination found = Destinations.of(op, first);
            if (isRefused(op, address, first, found, payloads)) {
                op.endpoints().dropGroupIfEmpty(first.group().id());
            } else {
                begin(first, found, payloads);
            }
        } else if (destination == null) {
            ChannelSides.setTimer(op, newest, newest, op.now());
            begin(ChannelSides.successor(op, newest), ChannelSides.BEHIND_PREDECESSOR, payloads);
        } else if (!isRefused(op, address, newest, destination, payloads)) {
            Dispatch.store(op, newest, Dispatch.send(op, newest, destination, Dispatch.numbered(op, newest, payloads)));
        }
    }

    /** Makes dead letters of messages that the target refuses, so that it holds up nobody else. */
    static boolean isRefused(
            Operation op, Address address, Endpoint side, Destination destination, List<Payload> payloads) {
        Optional<BrokerError> refusal = address.refusal(destination);
        refusal.ifPresent(
                error -> DeadLetters.undelivered(op, side, Dispatch.numbered(op, side, payloads), error.description()));
        return refusal.isPresent();
    }

    private void begin(Endpoint side, Destination to, List<Payload> payloads) {
        op.endpoints().insert(side, op.now());
        Endpoint sent = Dispatch.send(op, side, to, Dispatch.numbered(op, side, payloads));
        ChannelSides.setTimer(op, side, sent, Renewal.whenIdle(op.now()));
    }
}
