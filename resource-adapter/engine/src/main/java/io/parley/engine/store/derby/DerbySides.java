package io.parley.engine.store.derby;

import io.parley.engine.model.Group;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.sides.SideTable;
import io.parley.engine.store.sides.Sides;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Groups and sides on Derby. */
final class DerbySides implements Sides {
    private static final String SELECT =
            "SELECT " + Columns.SIDE + ", " + Columns.COUNTERS + ", CAST(NULL AS VARCHAR(24)) FROM parley.side";
    private static final String IN_GROUP = " --DERBY-PROPERTIES index=SIDE_BY_GROUP\nWHERE group_id = ?";

    private final DerbyMemory shared;
    private final StoreTransaction transaction;
    private final DerbyLocks locks;
    private final RollbackWitness witness;
    private final Sql sql;

    DerbySides(DerbyMemory shared, StoreTransaction transaction, DerbyLocks locks, RollbackWitness witness) {
        this.witness = witness;
        this.shared = shared;
        this.transaction = transaction;
        this.locks = locks;
        this.sql = transaction.sql();
    }

    @Override
    public Optional<StoredSide> find(UUID handle) {
        return row(handle).map(this::withSignal);
    }

    /** The side without its signal. */
    Optional<StoredSide> row(UUID handle) {
        return shared.sides.read(
                transaction, handle, () -> sql.first(SELECT + " WHERE handle = ?", Columns::side, handle));
    }

    StoredSide withSignal(StoredSide side) {
        Supplier<Optional<Signal>> row = () -> sql.first(
                "SELECT kind FROM parley.side_signal WHERE handle = ?",
                found -> found.constant(Signal.class),
                side.handle());
        return side.signalled(
                shared.signals.read(transaction, side.handle(), row).orElse(null));
    }

    @Override
    public Optional<StoredSide> lock(UUID handle, boolean wait) {
        locks.enter();
        Object taken = null;
        for (Optional<StoredSide> side = row(handle); side.isPresent(); side = row(handle)) {
            Object key = DerbyLocks.keyOf(side.get());
            if (locks.holds(key)) {
                transaction.holds(side.get().groupId(), side.get().queueId());
                return side.map(this::withSignal);
            }
            if (taken != null) {
                // The last holder has moved or ended it.
                locks.giveBack(taken);
            }
            if (wait) {
                locks.take(key);
            } else if (!locks.take(key, Duration.ZERO)) {
                break;
            }
            taken = key;
        }
        return Optional.empty();
    }

    @Override
    public List<StoredSide> inGroup(UUID groupId) {
        return (locks.holds(groupId) ? handlesIn(groupId) : possibleMembers(groupId))
                .stream()
                        .flatMap(handle -> find(handle).stream())
                        .filter(side -> groupId.equals(side.groupId()))
                        .toList();
    }

    // The index has already lost the sides that the group's holder is moving or ending.
    private List<UUID> possibleMembers(UUID groupId) {
        while (true) {
            long rollbacks = shared.rollbacks.get();
            List<UUID> indexed = handlesIn(groupId);
            List<UUID> leaving = shared.sides.writtenByOthers(transaction, side -> groupId.equals(side.groupId()));
            if (shared.rollbacks.get() == rollbacks) {
                return Stream.concat(indexed.stream(), leaving.stream())
                        .distinct()
                        .toList();
            }
        }
    }

    List<UUID> handlesIn(UUID groupId) {
        return sql.query("SELECT handle FROM parley.side" + IN_GROUP, Row::uuid, groupId);
    }

    @Override
    public Optional<Group> lockGroup(UUID id) {
        locks.enter();
        locks.take(id);
        return new SideTable(sql).findGroup(id);
    }

    @Override
    public Group lockOrCreate(Group group) {
        return lockGroup(group.id()).orElseGet(() -> {
            create(group);
            return group;
        });
    }

    @Override
    public Map<UUID, List<StoredSide>> lockOrCreateAll(List<Group> groups, boolean wait) {
        locks.enter();
        Map<UUID, List<StoredSide>> locked = new HashMap<>();
        for (Group group : groups) {
            if (wait || locks.take(group.id(), Duration.ZERO)) {
                locked.put(group.id(), inGroup(lockOrCreate(group).id()));
            }
        }
        return locked;
    }

    @Override
    public void create(Group group) {
        locks.enter();
        locks.take(group.id());
        new SideTable(sql).insert(group);
    }

    @Override
    public void dropGroupIfEmpty(UUID id) {
        if (sql.query("SELECT 1 FROM parley.side" + IN_GROUP + " FETCH FIRST ROW ONLY", Row::integer, id)
                .isEmpty()) {
            sql.write("DELETE FROM parley.conversation_group WHERE id = ?", id);
        }
    }

    @Override
    public void insert(StoredSide side, long now) {
        note(shared.sides, side.handle(), Optional.empty(), Optional.of(side.signalled(null)));
        new SideTable(sql).insert(side, now, "");
        witness.offer(side);
    }

    @Override
    public void update(StoredSide before, StoredSide after) {
        boolean moved = !after.standing().equals(before.standing());
        boolean counted = !after.counters().equals(before.counters());
        StoredSide stored = moved || counted ? row(after.handle()).orElse(null) : null;
        if (stored == null) {
            return;
        }
        var changed = new StoredSide(
                stored.terms(), (moved ? after : stored).standing(), (counted ? after : stored).counters(), null);
        note(shared.sides, after.handle(), Optional.of(stored), Optional.of(changed));
        StoredSide.Counters counters = changed.counters();
        if (moved) {
            new SideTable(sql).update(changed, "");
        } else if (!counters.equals(stored.counters())) {
            updateCounters(changed);
        }
        if (!counters.equals(stored.counters())) {
            witness.offer(stored, changed);
        }
    }

    private void updateCounters(StoredSide side) {
        StoredSide.Counters counters = side.counters();
        sql.write(
                "UPDATE parley.side SET send_sequence = ?, receive_sequence = ?, out_of_band = ? WHERE handle = ?",
                counters.send(),
                counters.receive(),
                counters.outOfBand(),
                side.handle());
    }

    @Override
    public void delete(StoredSide side) {
        UUID handle = side.handle();
        note(shared.sides, handle, row(handle), Optional.empty());
        sql.write("DELETE FROM parley.side WHERE handle = ?", handle);
        witness.withdraw();
        deleteSignal(side);
    }

    // A signal that is still on its way would make this wait. The reaper gets it, along with its message.
    private void deleteSignal(StoredSide side) {
        UUID handle = side.handle();
        if (side.signal() != null) {
            note(shared.signals, handle, Optional.of(side.signal()), Optional.empty());
            sql.write("DELETE FROM parley.side_signal WHERE handle = ?", handle);
        }
    }

    @Override
    public void deleteOrphanSignal(StoredSide missing) {
        deleteSignal(withSignal(missing));
    }

    @Override
    public void signal(UUID handle, Signal signal) {
        note(shared.signals, handle, Optional.empty(), Optional.of(signal));
        new SideTable(sql).insertSignal(handle, signal);
    }

    private <V> void note(RowCache<V> rows, UUID handle, Optional<V> before, Optional<V> after) {
        synchronized (shared.mutex) {
            locks.requireOpen();
            rows.note(transaction, handle, before, after);
        }
    }
}
