package io.parley.engine.patterns;

import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.Side;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.dialog.send.Arrivals;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.Destinations;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Log;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.internal.ExactText;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which channel a message travels on.
 *
 * @param source the number of the topic or the schedule that it comes from; 0 for a plain channel
 */
record ChannelAddress(String fromService, String toService, String contract, int source) {
    private static final int MAX_SERVICE = 256;

    static ChannelAddress of(@Nullable String fromService, @Nullable String toService, @Nullable String contract) {
        if (fromService == null || contract == null) {
            throw new BrokerException(
                    contract == null ? 8417 : 8421, "A channel's sending service or contract is null; give both.");
        }
        return new ChannelAddress(fromService, targetService(toService), contract, 0);
    }

    static String targetService(@Nullable String name) {
        if (name == null || name.isEmpty() || name.length() > MAX_SERVICE) {
            throw new BrokerException(
                    8412, "The target service's name must be text of 1 to " + MAX_SERVICE + " characters.");
        }
        return ExactText.STORED.require(8412, "The target service's name", name);
    }

    /** The group of the dialogs that carry a key. No key of an application's has NUL, so none names this group. */
    Group lane(Catalog catalog, @Nullable String key) {
        int serviceId = ChannelSides.serviceId(catalog, fromService, contract);
        if (key == null) {
            return Group.fresh(serviceId);
        }
        return new Group(Group.keyed(serviceId, laneName(key)).id(), serviceId, null);
    }

    private String laneName(String key) {
        return String.join("\0", toService, contract, Integer.toString(source), key);
    }

    StoredSide newSide(Operation op, Group lane) {
        return ChannelSides.create(op, lane, toService, contract);
    }

    /** Why the target will not have a dialog that would go there, if it will not. */
    Optional<BrokerError> refusal(Destination destination) {
        return destination instanceof Destination.NewTarget target
                ? Arrivals.refusal(target.service(), contract)
                : Optional.empty();
    }

    /** Throws what a SEND would if the target is in this broker, and refuses the contract. */
    void requireAccepted(Operation op) {
        StoredSide side = newSide(op, lane(op.catalog(), null));
        refusal(Destinations.of(op, side)).ifPresent(error -> {
            throw CallErrors.thrown(error);
        });
    }

    /** Throws unless this broker's definitions allow a message that was stored under earlier ones. */
    void requireSendable(Operation op, Payload payload) {
        ChannelSides.serviceId(op.catalog(), fromService, contract);
        Arrivals.refusal(op, contract, Side.INITIATOR, payload).ifPresent(error -> {
            throw CallErrors.thrown(error);
        });
    }

    /** The same for background work, which makes a dead letter of what it cannot send. Returns whether it can. */
    boolean admitOrSetAside(Operation op, Payload payload) {
        try {
            requireSendable(op, payload);
            return true;
        } catch (BrokerException refused) {
            if (op.transaction().failure().isPresent()) {
                throw refused;
            }
            setAside(op, payload, "It could not be sent when its time came.", String.valueOf(refused.getMessage()));
            return false;
        }
    }

    /**
     * Makes a dead letter of a message that has no dialog. It is filed under the sender's queue or, if there is no such
     * sender, the target's. Only the fate is logged, since the reason may quote a body.
     */
    void setAside(Operation op, Payload payload, String fate, String reason) {
        Catalog catalog = op.catalog();
        String queue = catalog.service(fromService)
                .or(() -> catalog.service(toService))
                .flatMap(service -> catalog.queue(service.queue()))
                .map(catalog::nameOf)
                .orElse("");
        // A key's letters count as those of one dialog, so that a retry keeps their order.
        String key = payload.key();
        UUID conversationId = key == null
                ? Handles.newChannelConversationId()
                : Handles.channelConversationId(fromService + "\0" + laneName(key));
        var envelope = new Envelope(key == null ? 0 : op.messages().nextArrival(), op.now(), payload);
        var letter = new DeadLetter.Address(
                Handles.of(conversationId, Side.TARGET),
                false,
                queue,
                fromService,
                toService,
                contract,
                null,
                null,
                null);
        DeadLetters.file(op, letter, envelope, DeadLetters.because(op, fate + " " + reason));
        op.transaction().completionActions().onCommit(() -> Log.DEAD_LETTERS.log(1, toService, conversationId, fate));
    }
}
