package io.parley.engine.dialog.change;

import io.parley.BrokerError;
import io.parley.engine.dialog.DialogErrors;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.catalog.WaitingMessages;
import io.parley.engine.store.sides.SideTable.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one change of definitions does to each of some sides (OBJ-6 to OBJ-8). It runs with all other work kept out,
 * under the definitions as they were.
 *
 * @param harm null if the change harms nothing
 */
record SideChange(Selection selection, @Nullable Harm harm, boolean removes, BiConsumer<Operation, StoredSide> action) {
    /**
     * @param cause the start of a sentence about the loss
     * @param elsewhere counts the messages that it would break, and that belong to none of the selected sides
     */
    record Harm(String cause, ToLongFunction<WaitingMessages> elsewhere) {}

    static List<SideChange> of(List<Catalog.Change> changes, Catalog changed) {
        List<SideChange> effects = new ArrayList<>();
        for (Catalog.Change change : changes) {
            if (change.before() instanceof Service before && change.after() instanceof Service after) {
                if (!before.queue().equals(after.queue()) || isReplaced(changes, before.queue())) {
                    effects.add(moved(change.id(), changed.id(after.queue().key())));
                }
                before.contracts().stream()
                        .filter(contract -> !after.contracts().contains(contract)
                                && changed.contract(contract).isPresent())
                        .forEach(contract -> effects.add(refused(change.id(), before, contract)));
            } else if (change.before() instanceof Service before) {
                effects.add(dropped(change.id(), before));
            } else if (change.before() instanceof Contract before && change.after() == null) {
                effects.add(dropped(before));
            }
        }
        return effects;
    }

    private static boolean isReplaced(List<Catalog.Change> changes, QueueName queue) {
        return changes.stream()
                .anyMatch(change -> change.after() == null
                        && change.before() instanceof Queue old
                        && old.queueName().equals(queue));
    }

    static SideChange newBroker() {
        String why = "NEW_BROKER removed its dialog.";
        return new SideChange(
                Selection.ALL,
                null,
                true,
                (op, side) -> Ending.erase(op, MessageRouter.abandonUnsentOfCopy(op, side, why), why, null));
    }

    static SideChange errorConversations() {
        var own = new BrokerError(-9719, "The dialog was failed by ERROR_BROKER_CONVERSATIONS, as after a restore.");
        var far = new BrokerError(-9720, "The other broker has failed its dialogs, as after a restore.");
        return new SideChange(
                Selection.ALL,
                null,
                false,
                (op, side) -> fail(
                        op,
                        MessageRouter.abandonUnsentOfCopy(op, side, own.description()),
                        own,
                        side.standing().farIsLocal() ? null : far));
    }

    private static SideChange moved(int serviceId, int queueId) {
        return new SideChange(Selection.ofService(serviceId), null, false, (op, side) -> {
            if (op.kind(side).isReadByBroker(side)) {
                return;
            }
            StoredSide moved = side.onQueue(queueId);
            op.messages().move(side, moved, op.now());
            op.wake(moved, 0);
        });
    }

    private static SideChange refused(int serviceId, Service service, String contract) {
        String what = "Service '" + service.name() + "' no longer accepts contract '" + contract + "'.";
        return new SideChange(
                Selection.acceptedBy(serviceId, contract),
                new Harm(
                        "Taking contract '" + contract + "' from service '" + service.name() + "'",
                        waiting -> waiting.yetToReach(service.name(), contract)),
                false,
                on(contract, (op, side) -> fail(op, side, new BrokerError(-8468, what), new BrokerError(-8469, what))));
    }

    private static SideChange dropped(int serviceId, Service service) {
        var error = new BrokerError(-8470, "Service '" + service.name() + "' has been dropped.");
        return new SideChange(
                Selection.ofService(serviceId),
                new Harm("Dropping service '" + service.name() + "'", waiting -> waiting.unsentFrom(service.name())),
                true,
                (op, side) -> Ending.erase(op, side, error.description(), error));
    }

    private static SideChange dropped(Contract contract) {
        var error = new BrokerError(-8487, "Contract '" + contract.name() + "' has been dropped.");
        return new SideChange(
                Selection.onContract(contract.name()),
                new Harm("Dropping contract '" + contract.name() + "'", waiting -> waiting.unsentOn(contract.name())),
                false,
                on(contract.name(), (op, side) -> fail(op, side, error, error)));
    }

    private static BiConsumer<Operation, StoredSide> on(String contract, BiConsumer<Operation, StoredSide> action) {
        return (op, side) -> {
            if (side.terms().contract().equals(contract)) {
                action.accept(op, side);
            }
        };
    }

    private static void fail(Operation op, StoredSide side, BrokerError own, @Nullable BrokerError forPeer) {
        if (side.isClosed()) {
            return;
        }
        StoredSide failed = DialogErrors.fail(op, side, own, forPeer);
        if (failed.hasEnded()) {
            Ending.close(op, side, UnreadMessages.setAside(op, failed, UnreadMessages.AFTER_END), op.localPeer(failed));
        } else {
            MessageRouter.store(op, side, failed);
        }
    }

    void apply(Operation op) {
        op.storage()
                .allSides()
                .forEach(selection, handle -> op.sides().lock(handle).ifPresent(side -> action.accept(op, side)));
    }

    /** A side that stays is not harmed if it has already sent or received a signal. */
    Optional<String> loss(Operation op) {
        return harm == null
                ? Optional.empty()
                : ChangeImpact.to(op, selection, side -> removes || side.canSend(op.now()), (sender, type) -> true)
                        .plusMessages(harm.elsewhere.applyAsLong(op.storage().waitingMessages()))
                        .describe(harm.cause);
    }
}
