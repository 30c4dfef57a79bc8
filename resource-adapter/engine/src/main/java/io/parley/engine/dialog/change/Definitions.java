package io.parley.engine.dialog.change;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Notifications;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes the definitions, and does what that means for dialogs. Each call joins the caller's transaction. */
public final class Definitions {
    private final Dialogs dialogs;

    public Definitions(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    public Catalog current() {
        return dialogs.call(Operation::catalog);
    }

    /** Keeps other transactions from changing the definitions, and returns them. */
    public Catalog lock() {
        return dialogs.call(op -> op.transaction().catalog().lock());
    }

    /** Stores what the function makes of the definitions, and returns that. */
    public Catalog change(UnaryOperator<Catalog> change) {
        return dialogs.call(op -> {
            Catalog stored = op.transaction().catalog().lock();
            Catalog changed = dialogs.security().certificates().issueRequested(change.apply(stored), op.now());
            List<Catalog.Change> changes = changed.changesSince(stored);
            if (changes.isEmpty()
                    && changed.broker().equals(stored.broker())
                    && changed.leasedQueues().equals(stored.leasedQueues())) {
                return stored;
            }
            ObjectStates.check(op, changes, changed);
            List<SideChange> effects = SideChange.of(changes, changed);
            HistoryChanges history = HistoryChanges.among(changes);
            if (!effects.isEmpty() || !history.isEmpty()) {
                op.locks().excludeOthers();
            }
            history.check(op);
            history.apply(op, changed);
            effects.forEach(sideChange -> sideChange.apply(op));
            Notifications.endDialogsOfDropped(op, changes);
            ObjectStates.follow(op, changes);
            return op.transaction().catalog().save(stored, LeasedQueues.follow(op, changes, changed));
        });
    }

    /**
     * What a change would destroy or break, in sentences with counts.
     *
     * @param binding whether to keep other work on dialogs out for the rest of the transaction, where that could make an
     *     empty answer untrue
     */
    public List<String> losses(Catalog stored, Catalog changed, boolean binding) {
        return dialogs.call(op -> {
            List<Catalog.Change> changes = changed.changesSince(stored);
            List<SideChange> effects = SideChange.of(changes, changed);
            List<NarrowedContract> narrowed = NarrowedContract.among(changes);
            HistoryChanges history = HistoryChanges.among(changes);
            if (binding && !(effects.isEmpty() && narrowed.isEmpty() && history.isEmpty())) {
                op.locks().excludeOthers();
            }
            Stream<Optional<String>> ofDialogs = Stream.concat(
                    effects.stream().map(sideChange -> sideChange.loss(op)),
                    narrowed.stream().map(contract -> contract.loss(op)));
            return Stream.concat(ofDialogs.flatMap(Optional::stream), history.losses(op))
                    .toList();
        });
    }

    /** An operator's word that this database, which may have been moved or restored, is the same broker (BRK-5). */
    public void sameBroker() {
        dialogs.run(dialogs.copyDetector()::accept);
    }

    /** NEW_BROKER (BRK-3). */
    public void newBroker() {
        dialogs.run(op -> {
            enable(SideChange.newBroker(), broker -> UUID.randomUUID());
            RemoteSides.forgetAll(op);
        });
    }

    /** ERROR_BROKER_CONVERSATIONS (BRK-4). */
    public void errorConversations() {
        enable(SideChange.errorConversations(), BrokerIdentity::id);
    }

    private void enable(SideChange sideChange, Function<BrokerIdentity, UUID> id) {
        dialogs.run(op -> {
            BrokerIdentity broker = lock().broker();
            op.locks().excludeOthers();
            sideChange.apply(op);
            dialogs.copyDetector().accept(op);
            change(catalog -> catalog.withBroker(new BrokerIdentity(id.apply(broker), true, broker.honorPriority())));
        });
    }
}
