package io.parley.engine.patterns;

import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.engine.dialog.Arrivals;
import io.parley.engine.dialog.Destination;
import io.parley.engine.dialog.Destinations;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Refusals;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Group;
import io.parley.engine.model.definition.Catalog;
import io.parley.internal.ExactText;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which channel a message travels on.
 *
 * @param topic the number of the topic whose subscriber it goes to; 0 for a plain channel
 */
record Address(String fromService, String toService, String contract, int topic) {
    private static final int MAX_SERVICE = 256;

    static Address of(@Nullable String fromService, @Nullable String toService, @Nullable String contract) {
        if (fromService == null || contract == null) {
            throw new BrokerException(
                    contract == null ? 8417 : 8421, "A channel's sending service or contract is null; give both.");
        }
        return new Address(fromService, targetService(toService), contract, 0);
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
        String name = String.join("\0", toService, contract, Integer.toString(topic), key);
        return new Group(Group.keyed(serviceId, name).id(), serviceId, null);
    }

    Endpoint newSide(Operation op, Group lane) {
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
        Endpoint side = newSide(op, lane(op.catalog(), null));
        refusal(Destinations.of(op, side)).ifPresent(error -> {
            throw Refusals.thrown(error);
        });
    }
}
