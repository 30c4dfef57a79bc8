package io.parley.engine.dialog.send;

import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.DialogState;
import io.parley.Message;
import io.parley.Side;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.UncommittedSends;
import io.parley.engine.dialog.receive.Retention;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.StoreTransaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** SEND. All is checked before anything is written, so a refusal leaves the transaction usable (SND-1, SND-2). */
public final class Sending {
    /** Tells a transaction in which a reader calls a service program. */
    private static final class InDelivery {
        boolean marked;
    }

    private Sending() {}

    /**
     * From now on, what the transaction sends to a peer that has ended becomes a dead letter, as if the two had crossed.
     * A handler cannot help being late, and would fail in the same way at each attempt.
     */
    public static void markAsDelivery(StoreTransaction transaction) {
        transaction.attachment(InDelivery.class, InDelivery::new).marked = true;
    }

    /** Sends the same messages on each of the dialogs. */
    public static void send(Operation op, List<UUID> handles, List<Message> messages) {
        if (handles.size() > 1 && Set.copyOf(handles).size() < handles.size()) {
            throw new BrokerException("A dialog is named twice in one SEND; name each once.");
        }
        handles.forEach(handle -> op.dialogs().kind(handle).allow(handle, "SEND"));
        if (handles.size() == 1 && messages.size() == 1 && isPlain(messages.get(0))) {
            UUID handle = handles.get(0);
            Payload payload = payload(op, messages.get(0));
            if (!sendFromMemory(op.goingByMemory(), handle, messages, payload)) {
                sendLocked(op, List.of(op.lock(handle)), messages, message -> payload);
            }
        } else {
            sendLocked(op, handles.stream().map(op::lock).toList(), messages);
        }
    }

    /** Whether it can be read before its side is locked, without writing anything, and is due at once. */
    private static boolean isPlain(Message message) {
        long length = message.body().length();
        return length >= 0
                && length <= Bodies.MAX_INLINE
                && message.delay().isZero()
                && message.deliveryTime().isEmpty()
                && message.deduplicationId().isEmpty();
    }

    /**
     * Applies the rules to the two sides as this server last saw them. If those let the message go straight to the peer,
     * one statement sends it, provided that nothing has changed. Otherwise nothing has been done, and this is false.
     */
    private static boolean sendFromMemory(Operation op, UUID handle, List<Message> message, Payload payload) {
        StoredSide side = op.sides().recall(handle).orElse(null);
        if (side == null || Retention.isOn(op, side) || !(destination(op, side) instanceof Destination.Peer peer)) {
            return false;
        }
        try {
            check(op, side, message);
            accepted(op, List.of(side), List.of(peer), message, any -> payload);
        } catch (BrokerException perhapsOutdated) {
            return false;
        }
        Optional<Envelope> sent = op.messages()
                .sendIfUnchanged(side, peer.side(), payload, op.catalog().version(), op.now());
        sent.map(List::of).ifPresent(envelopes -> {
            op.meters().add(Counter.SENDS, 1);
            Trace.CONVERSATION.of("SEND Message", side, envelopes);
            MessageRouter.trace(side, peer);
            Arrivals.arrived(op, peer.side(), envelopes);
            UncommittedSends.of(op).sent(side);
        });
        return sent.isPresent();
    }

    /** Sends on sides that this transaction has just locked or begun. Returns them as they are afterwards. */
    public static List<StoredSide> sendLocked(Operation op, List<StoredSide> sides, List<Message> messages) {
        return sendLocked(op, sides, messages, message -> payload(op, message));
    }

    private static List<StoredSide> sendLocked(
            Operation op, List<StoredSide> sides, List<Message> messages, Function<Message, Payload> store) {
        sides.forEach(side -> check(op, side, messages));
        if (messages.isEmpty() || sides.isEmpty()) {
            return sides;
        }
        List<Destination> destinations =
                sides.stream().map(side -> destination(op, side)).toList();
        List<Payload> payloads = op.transaction().harmlessly(() -> accepted(op, sides, destinations, messages, store));
        Map<String, BitSet> repeats = Deduplication.isAskedFor(messages) ? new HashMap<>() : null;
        op.meters().add(Counter.SENDS, 1);
        List<StoredSide> sent = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            StoredSide side = sides.get(i);
            List<Payload> own = i == 0
                    ? payloads
                    : payloads.stream().map(payload -> Bodies.copy(op, payload)).toList();
            if (repeats != null) {
                String scope =
                        Deduplication.between(op.serviceName(side), side.terms().farService());
                own = Deduplication.without(
                        op, repeats.computeIfAbsent(scope, any -> Deduplication.repeats(op, scope, messages)), own);
                if (own.isEmpty()) {
                    sent.add(side);
                    continue;
                }
            }
            List<Envelope> envelopes = MessageRouter.numbered(op, side, own);
            Retention.keepSent(op, side, envelopes);
            Trace.CONVERSATION.of("SEND Message", side, envelopes);
            StoredSide after = MessageRouter.send(op, side, destinations.get(i), envelopes);
            sent.add(MessageRouter.store(op, side, after));
            UncommittedSends.of(op).sent(side);
        }
        return sent;
    }

    /** Stores the bodies, and throws what a receiver that is reached directly would have answered. */
    private static List<Payload> accepted(
            Operation op,
            List<StoredSide> sides,
            List<Destination> destinations,
            List<Message> messages,
            Function<Message, Payload> store) {
        StoredSide direct = null;
        for (int i = 0; i < sides.size(); i++) {
            Destination destination = destinations.get(i);
            if (destination instanceof Destination.NewTarget target) {
                refuse(Arrivals.refusal(target.service(), sides.get(i).terms().contract()));
            }
            if (destination instanceof Destination.NewTarget || destination instanceof Destination.Peer) {
                direct = sides.get(i);
            }
        }
        StoredSide checked = direct;
        return payloads(
                op,
                messages,
                store,
                payload -> checked == null
                        ? Optional.empty()
                        : Arrivals.refusal(op, checked.terms().contract(), checked.side(), payload));
    }

    /** Stores the bodies. If one is refused, throws and lets go of them all. */
    public static List<Payload> payloads(
            Operation op, List<Message> messages, Function<Payload, Optional<BrokerError>> refusal) {
        return payloads(op, messages, message -> payload(op, message), refusal);
    }

    private static List<Payload> payloads(
            Operation op,
            List<Message> messages,
            Function<Message, Payload> store,
            Function<Payload, Optional<BrokerError>> refusal) {
        List<Payload> payloads = new ArrayList<>(messages.size());
        try {
            for (Message message : messages) {
                Payload payload = store.apply(message);
                payloads.add(payload);
                refuse(refusal.apply(payload));
            }
            return payloads;
        } catch (RuntimeException e) {
            if (op.transaction().failure().isEmpty()) {
                payloads.forEach(payload -> Bodies.release(op, payload));
            }
            throw e;
        }
    }

    private static void refuse(Optional<BrokerError> error) {
        if (error.isPresent()) {
            throw CallErrors.thrown(error.get());
        }
    }

    /** A message as the store holds it. This reads its body. */
    public static Payload payload(Operation op, Message message) {
        long due = message.deliveryTime()
                .map(time -> BrokerClock.after(op.now(), Duration.between(Instant.ofEpochMilli(op.now()), time)))
                .orElseGet(() -> BrokerClock.after(op.now(), message.delay()));
        Long expiry =
                message.timeToLive().map(time -> BrokerClock.after(due, time)).orElse(null);
        String headers = op.dialogs().traceContext().encode(Headers.expiring(message.headers(), expiry));
        return new Payload(
                message.type(),
                Bodies.store(op, message.body()),
                headers,
                message.key().orElse(null),
                due > op.now() ? due : 0);
    }

    private static Destination destination(Operation op, StoredSide side) {
        if (side.canSend(op.now())) {
            return MessageRouter.destination(op, side);
        }
        String end = side.state(op.now()) == DialogState.ERROR ? "failed or expired" : "been ended by the other side";
        return new Destination.Gone(new BrokerError(-8429, "A handler sent it when its dialog had " + end + "."));
    }

    /** Whether a handler is acting on a dialog that its peer has ended, or that has failed or expired. */
    public static boolean isLate(Operation op, StoredSide side) {
        DialogState state = side.state(op.now());
        return (state == DialogState.DISCONNECTED_INBOUND || state == DialogState.ERROR)
                && op.transaction().attachment(InDelivery.class, InDelivery::new).marked;
    }

    private static void check(Operation op, StoredSide side, List<Message> messages) {
        if (!side.canSend(op.now()) && !isLate(op, side)) {
            throw CallErrors.wrongState(8429, "SEND", side, op.now());
        }
        Catalog catalog = op.catalog();
        Queue own = op.queueOf(side).orElse(null);
        if (own != null && own.retention() && !own.enabled()) {
            throw CallErrors.queueOff(9618, own);
        }
        messages.forEach(message -> checkType(catalog, side.terms().contract(), side.side(), message.type()));
    }

    /** Throws unless this side of the contract may send the type. */
    public static void checkType(Catalog catalog, String contract, Side side, String type) {
        Map<String, Contract.SentBy> allowed = catalog.contract(contract)
                .orElseThrow(() -> CallErrors.unknown(8425, ObjectKind.CONTRACT, contract, catalog))
                .messages();
        Contract.SentBy sentBy = allowed.get(type);
        if (sentBy == null && catalog.messageType(type).isEmpty()) {
            throw CallErrors.unknown(8428, ObjectKind.MESSAGE_TYPE, type, catalog);
        }
        if (sentBy == null || Payload.isReserved(type)) {
            throw new BrokerException(
                    8431,
                    "Message type '" + type + "' is not one that contract '" + contract + "' lets a service send; use"
                            + " one of " + allowed.keySet() + ", or add it to the contract.");
        }
        if (!sentBy.allows(side)) {
            throw new BrokerException(
                    side == Side.INITIATOR ? 8432 : 8434,
                    "Contract '" + contract + "' has message type '" + type + "' SENT BY " + sentBy
                            + ", and this side is" + " the " + side + "; declare it SENT BY ANY to allow both.");
        }
    }
}
