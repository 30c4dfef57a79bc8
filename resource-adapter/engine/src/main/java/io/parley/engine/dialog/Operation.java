package io.parley.engine.dialog;

import io.parley.engine.model.Meters;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.Storage;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.messages.GroupSearch;
import io.parley.engine.store.messages.Messages;
import io.parley.engine.store.sides.Locks;
import io.parley.engine.store.sides.Sides;
import java.util.Optional;
import java.util.UUID;

/**
 * One call of the broker, in a transaction.
 *
 * <p>A rule checks all that it can before it writes, since an operation that throws after writing dooms its
 * transaction.
 *
 * @param fromMemory whether the definitions and a side's peer are taken as this server last saw them
 */
public record Operation(Dialogs dialogs, StoreTransaction transaction, long now, boolean fromMemory) {
    /** For rules that run no statement, and whose outcome holds only if one then confirms what they went by. */
    public Operation goingByMemory() {
        return new Operation(dialogs, transaction, now, true);
    }

    /** The definitions. Take locks first where possible, as that also tells whether they have changed. */
    public Catalog catalog() {
        return fromMemory
                ? transaction.catalog().known()
                : transaction.catalog().current();
    }

    public Sides sides() {
        return storage().sides();
    }

    public Messages messages() {
        return storage().messages();
    }

    public GroupSearch search() {
        return storage().search();
    }

    public Locks locks() {
        return storage().locks();
    }

    public Meters meters() {
        return dialogs.store().meters();
    }

    public Storage storage() {
        return transaction.storage();
    }

    public DialogKind kind(StoredSide side) {
        return dialogs.kind(side.handle());
    }

    /** Locks a side's group and reads the side. */
    public StoredSide lock(UUID handle) {
        return sides().lock(handle).orElseThrow(() -> CallErrors.unknownHandle(handle));
    }

    /** The same for a side that is about to end. */
    public StoredSide lockToEnd(UUID handle) {
        return sides().lockToEnd(handle).orElseThrow(() -> CallErrors.unknownHandle(handle));
    }

    /** The other side of the dialog, if it is in this broker and is not one that was made anew for a retry. */
    public Optional<StoredSide> localPeer(StoredSide side) {
        if (!side.standing().farIsLocal()) {
            return Optional.empty();
        }
        return (fromMemory ? sides().recall(side.farHandle()) : sides().find(side.farHandle()))
                .filter(peer -> peer.standing().farIsLocal());
    }

    /** The queue that a program means by this name. */
    public Queue queue(String name) {
        Catalog catalog = catalog();
        return catalog.queue(name).orElseThrow(() -> CallErrors.unknownQueue(name, catalog));
    }

    public Optional<Queue> queueOf(StoredSide side) {
        return definition(side.queueId(), Queue.class);
    }

    /** The name of a side's queue, or its service's if the broker reads it; empty if that has been dropped. */
    public String queueName(StoredSide side) {
        if (kind(side).isReadByBroker(side)) {
            return definition(side.terms().serviceId(), Service.class)
                    .flatMap(service -> catalog().queue(service.queue()))
                    .map(catalog()::nameOf)
                    .orElse("");
        }
        return queueOf(side).map(catalog()::nameOf).orElse("");
    }

    /** The name of a side's service; empty if that has been dropped. */
    public String serviceName(StoredSide side) {
        return definition(side.terms().serviceId(), Service.class)
                .map(Service::name)
                .orElse("");
    }

    /** Wakes a side's readers when the transaction commits, or at {@code due} if that is later. */
    public void wake(StoredSide side, long due) {
        transaction.completionActions().receivable(side.queueId(), due, now);
    }

    private <T extends Definition> Optional<T> definition(int id, Class<T> type) {
        return transaction.catalog().known().find(id, type).or(() -> catalog().find(id, type));
    }
}
