package io.parley.engine.store.postgres;

import io.parley.engine.model.Group;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.sides.RecentSides;
import io.parley.engine.store.sides.SharedSides;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A group's lock is a lock on its row, which is never updated. */
final class PostgresSides extends SharedSides {

    /** Of a row of {@code side} named {@code e}: what {@link Columns#side} reads before the signal. */
    static final String ROW = Columns.of("(e)", Columns.SIDE + ", " + Columns.COUNTERS);

    private static final String SIDE = ROW + ", signal_kind";
    private static final String LOCK =
            "SELECT holdings, catalog_version, " + SIDE + " FROM parley.lock_side(?, ?, ?, ?)";
    private static final String LOCK_GROUPS =
            "SELECT locked, (e).handle IS NOT NULL, " + SIDE + " FROM parley.lock_groups(?::uuid[], ?::integer[], ?)";
    private static final String LOCK_GROUP = "SELECT id, service_id, group_key FROM parley.lock_group(?, ?, ?, ?)";

    private record Locked(@Nullable String holdings, long catalogVersion, StoredSide side) {

        static Locked read(Row row) {
            return new Locked(row.textOrNull(), row.number(), Columns.side(row));
        }
    }

    private final int lockWait;
    private final LongConsumer sawCatalog;

    // Nearly every operation that locks a side goes on to read its peer, so the lock's round trip brings it along.
    private Map<UUID, StoredSide> peers = Map.of();

    // The sides that this operation has locked in order to end them, until it adds to them or changes them.
    private final Map<UUID, Locked> ending = new HashMap<>();

    PostgresSides(StoreTransaction transaction, RecentSides recent, int lockWait, LongConsumer sawCatalog) {
        super(transaction, recent);
        this.lockWait = lockWait;
        this.sawCatalog = sawCatalog;
    }

    /** How many messages have passed through a side, which tells where in the index its row is at the earliest. */
    static long passed(StoredSide side) {
        return side.counters().send() + side.counters().receive();
    }

    void forgetPeers() {
        peers = Map.of();
    }

    void forgetAll() {
        forgetPeers();
        ending.clear();
    }

    void forgetHoldings(UUID handle) {
        ending.remove(handle);
    }

    void remember(StoredSide side) {
        recent.put(side);
    }

    @Override
    public Optional<StoredSide> find(UUID handle) {
        StoredSide peer = peers.get(handle);
        return peer != null
                ? Optional.of(peer)
                : sql.first("SELECT " + SIDE + " FROM parley.find_side(?)", Columns::side, handle);
    }

    @Override
    public Optional<StoredSide> lock(UUID handle, boolean wait) {
        Locked held = wait ? null : ending.get(handle);
        return held != null && held.side.isClosed() ? Optional.of(held.side) : lock(handle, !wait, false);
    }

    @Override
    public Optional<StoredSide> lockToEnd(UUID handle) {
        return lock(handle, false, true);
    }

    private Optional<StoredSide> lock(UUID handle, boolean skip, boolean toEnd) {
        List<Locked> rows = sql.query(LOCK, Locked::read, handle, lockWait, skip, toEnd);
        peers = rows.size() > 1 ? Map.of(rows.get(1).side.handle(), rows.get(1).side) : Map.of();
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        for (Locked row : rows) {
            remember(row.side);
            if (row.holdings != null) {
                ending.put(row.side.handle(), row);
            }
        }
        Locked own = rows.get(0);
        sawCatalog.accept(own.catalogVersion);
        transaction.holds(own.side.groupId(), own.side.queueId());
        return Optional.of(own.side);
    }

    @Override
    public Holdings holdings(UUID handle) {
        Locked held = ending.get(handle);
        return held == null || held.holdings == null ? Holdings.COPIES : Holdings.valueOf(held.holdings);
    }

    @Override
    public List<StoredSide> inGroup(UUID groupId) {
        return sql.query("SELECT " + SIDE + " FROM parley.group_sides(?)", Columns::side, groupId);
    }

    @Override
    public Optional<Group> lockGroup(UUID id) {
        return sql.first(LOCK_GROUP, Columns::group, id, null, null, lockWait);
    }

    @Override
    public Group lockOrCreate(Group group) {
        return sql.first(LOCK_GROUP, Columns::group, group.id(), group.serviceId(), group.key(), lockWait)
                .orElseThrow();
    }

    @Override
    public Map<UUID, List<StoredSide>> lockOrCreateAll(List<Group> groups, boolean wait) {
        Map<UUID, List<StoredSide>> locked = new HashMap<>();
        Map<UUID, StoredSide> farSides = new HashMap<>();
        for (Map.Entry<UUID, Optional<StoredSide>> row : sql.query(
                LOCK_GROUPS,
                read -> Map.entry(
                        read.uuid(), read.flag() ? Optional.of(Columns.side(read)) : Optional.<StoredSide>empty()),
                Columns.array(groups.stream().map(Group::id).toList()),
                Columns.array(groups.stream().map(Group::serviceId).toList()),
                wait ? lockWait : 0)) {
            List<StoredSide> sides = locked.computeIfAbsent(row.getKey(), any -> new ArrayList<>());
            row.getValue().ifPresent(side -> {
                if (row.getKey().equals(side.groupId())) {
                    sides.add(side);
                } else {
                    farSides.put(side.handle(), side);
                }
            });
        }
        peers = farSides;
        return locked;
    }

    @Override
    public void dropGroupIfEmpty(UUID id) {
        sql.write("SELECT parley.drop_group_if_empty(?)", id);
    }

    @Override
    public void insert(StoredSide side, long now) {
        table.insert(side, now, ", far_handle", side.farHandle());
        remember(side);
    }

    @Override
    public void store(StoredSide before, StoredSide side, @Nullable Long plainUntil) {
        forgetHoldings(side.handle());
        StoredSide.Counters counters = side.counters();
        @Nullable
        Object[] first = {side.handle(), counters.send(), counters.receive(), counters.outOfBand(), plainUntil};
        sql.write(
                "SELECT parley.update_side(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                Columns.joined(first, Columns.values(side.standing())));
        remember(side);
    }

    @Override
    public void delete(StoredSide side) {
        forgetHoldings(side.handle());
        recent.remove(side.handle());
        sql.write("SELECT parley.delete_side(?)", side.handle());
    }

    @Override
    public void signal(UUID handle, Signal signal) {
        forgetHoldings(handle);
        super.signal(handle, signal);
    }
}
