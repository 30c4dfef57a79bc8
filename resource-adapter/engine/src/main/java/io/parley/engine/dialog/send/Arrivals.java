package io.parley.engine.dialog.send;

import io.parley.BrokerError;
import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.Validation;
import io.parley.engine.catalog.SuggestedSql;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Priorities;
import io.parley.engine.dialog.receive.Expiry;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Payload;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.Service;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The one place where a message is checked and put in a queue, whoever sent it. */
public final class Arrivals {
    private Arrivals() {}

    /** Why a service will not have a dialog on this contract, if it will not (DLG-7). */
    public static Optional<BrokerError> refusal(Service service, String contract) {
        if (service.contracts().contains(contract)) {
            return Optional.empty();
        }
        return Optional.of(new BrokerError(
                -8408,
                SuggestedSql.runnable("The target service '" + service.name() + "' does not accept contract '"
                        + contract + "'; add it with ALTER SERVICE " + SuggestedSql.name(service.name())
                        + " (ADD CONTRACT " + SuggestedSql.name(contract) + ").")));
    }

    /** What is wrong with a message by this broker's definitions, if anything (SND-4). */
    public static Optional<BrokerError> refusal(Operation op, String contract, Side sender, Payload payload) {
        if (payload.endsDialog() || payload.isGap() || (payload.isCloseRequest() && sender == Side.INITIATOR)) {
            return Optional.empty();
        }
        Catalog catalog = op.catalog();
        String name = payload.type();
        Contract.SentBy sentBy = catalog.contract(contract)
                .map(found -> found.messages().get(name))
                .orElse(null);
        MessageType type = catalog.messageType(name).orElse(null);
        if (sentBy == null || type == null) {
            return Optional.of(new BrokerError(
                    -8498, "Message type '" + name + "' is not in the receiver's contract '" + contract + "'."));
        }
        if (!sentBy.allows(sender)) {
            return Optional.of(new BrokerError(
                    sender == Side.TARGET ? -8437 : -8457,
                    "The receiver's contract '" + contract + "' has message type '" + name + "' SENT BY " + sentBy
                            + "."));
        }
        return type.validation() == Validation.NONE
                ? Optional.empty()
                : op.dialogs().validator().check(type, catalog, Bodies.open(op.dialogs(), payload.body()));
    }

    /**
     * Creates the target's side, in a group of its own (DLG-3).
     *
     * @param initiator the other side's terms, of which the service number and the priority mean nothing here
     */
    public static StoredSide createTarget(
            Operation op,
            Service service,
            StoredSide.Terms initiator,
            String fromService,
            UUID fromBroker,
            boolean local) {
        return createTarget(op, service, initiator, fromService, DialogState.CONVERSING, fromBroker, local);
    }

    /** The same for a dialog whose initiator is in this broker, and has ended without ever being stored. */
    public static StoredSide createLoneTarget(
            Operation op, Service service, StoredSide.Terms initiator, String fromService) {
        return createTarget(op, service, initiator, fromService, DialogState.DISCONNECTED_INBOUND, null, false);
    }

    private static StoredSide createTarget(
            Operation op,
            Service service,
            StoredSide.Terms initiator,
            String fromService,
            DialogState state,
            @Nullable UUID fromBroker,
            boolean local) {
        Catalog catalog = op.catalog();
        Group group = Beginning.group(op, service, new Beginning.NewGroup());
        var terms = new StoredSide.Terms(
                Handles.peer(initiator.handle()),
                group.serviceId(),
                initiator.contract(),
                fromService,
                Priorities.of(catalog, initiator.contract(), service.name(), fromService),
                initiator.expiresAt(),
                initiator.encrypted());
        int queueId = catalog.id(service.queue().key());
        return Beginning.create(op, terms, new StoredSide.Standing(group, queueId, state, fromBroker, local, false));
    }

    /** Puts the peer's next messages in a side's queue, without its group's lock (GRP-4). A signal comes last. */
    public static void enqueue(Operation op, StoredSide to, List<Envelope> envelopes) {
        List<Envelope> stored = envelopes.stream()
                .map(envelope -> envelope.payload().type().equals(MessageTypes.END_DIALOG)
                        ? new Envelope(
                                envelope.sequence(),
                                envelope.enqueuedAt(),
                                op.kind(to).endDialog(to))
                        : envelope)
                .toList();
        op.messages().append(to, stored, op.now());
        arrived(op, to, envelopes);
    }

    /** What follows once messages are in a side's queue. */
    static void arrived(Operation op, StoredSide to, List<Envelope> envelopes) {
        Expiry.watch(op, to, envelopes);
        op.wake(to, envelopes.get(0).payload().notBefore());
        int count = envelopes.size();
        op.transaction().completionActions().onCommit(() -> op.meters().enqueued(to, count));
        Trace.CONVERSATION.of("Received Sequenced Message", to, envelopes);
        Payload last = envelopes.get(envelopes.size() - 1).payload();
        if (last.endsDialog()) {
            Signal signal = ErrorBodies.read(last)
                    .map(error -> error.code() > 0 ? Signal.ENDED_WITH_ERROR : Signal.FAILED)
                    .orElse(Signal.ENDED);
            op.sides().signal(to.handle(), signal);
            Trace.CONVERSATION.of(
                    switch (signal) {
                        case ENDED -> "Received END CONVERSATION";
                        case ENDED_WITH_ERROR -> "Received END CONVERSATION WITH ERROR";
                        case FAILED -> "Received Broker Error Message";
                    },
                    to,
                    "");
        }
    }
}
