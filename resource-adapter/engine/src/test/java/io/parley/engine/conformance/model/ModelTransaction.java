package io.parley.engine.conformance.model;

import io.parley.engine.conformance.model.BrokerModel.Item;
import io.parley.engine.testing.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One of the two transactions. It sees the committed changes and then its own, which is READ COMMITTED. */
final class ModelTransaction {
    final Session session;
    final List<Consumer<BrokerModel>> changes = new ArrayList<>();

    /** The groups that it has locked. */
    final Set<UUID> locked = new HashSet<>();

    /** Those, and the ones that a call which did nothing is free to keep locked. */
    final Set<UUID> touched = new HashSet<>();

    /** The first message that it has received on each dialog, which a rollback charges. */
    final Map<UUID, Item> firstReceived = new HashMap<>();

    boolean inTransaction;

    /** Whether timers may have fallen due inside it, which background work will then bring to the other's notice. */
    boolean outlastedTheClock;

    ModelTransaction(Session session) {
        this.session = session;
    }

    BrokerModel view(List<Consumer<BrokerModel>> committed) {
        var world = new BrokerModel();
        Stream.concat(committed.stream(), changes.stream()).forEach(change -> change.accept(world));
        return world;
    }

    void lock(UUID group) {
        locked.add(group);
        touched.add(group);
    }

    void forget() {
        changes.clear();
        locked.clear();
        touched.clear();
        firstReceived.clear();
        inTransaction = false;
        outlastedTheClock = false;
    }
}
