package io.parley.engine.store.postgres;

import io.parley.DialogState;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Payload;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredBody;
import io.parley.engine.store.Columns;
import io.parley.engine.store.EndpointTable;
import io.parley.engine.store.Endpoints;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import io.parley.engine.store.StoreTransaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A group's lock is a lock on its row, which is never updated. */
final class PostgresEndpoints implements Endpoints {
    private static final String LOCK = "SELECT * FROM parley.lock_endpoint(?, ?, ?, ?, ?)";
    private static final String LOCK_AND_APPEND =
            "SELECT * FROM parley.lock_and_append(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    private static final String LOCK_GROUPS = "SELECT locked, has_side, " + Columns.of("(e)", PackedSides.COLUMNS)
            + " FROM parley.lock_groups(?::uuid[], ?::integer[], ?, ?, ?)";
    private static final String LOCK_GROUP = "SELECT id, service_id, group_key FROM parley.lock_group(?, ?, ?, ?)";

    private record Locked(
            String outcome, long catalogVersion, @Nullable Endpoint peer, Endpoint side) {
        boolean hasHoldings() {
            return !outcome.equals("READ") && !outcome.equals("APPENDED");
        }

        static Locked read(Row row) {
            String outcome = row.text();
            long catalogVersion = row.number();
            byte[] peer = row.bytesOrNull();
            return new Locked(
                    outcome, catalogVersion, peer == null ? null : PackedSides.unpack(peer), PackedSides.read(row));
        }
    }

    private final StoreTransaction transaction;
    private final Sql sql;
    private final WritesAhead ahead;
    private final int lockWait;
    private final LongConsumer sawCatalog;
    // Nearly every operation that locks a side goes on to read its peer, so the lock's round trip brings it along.
    private Map<UUID, Endpoint> peers = Map.of();
    // The sides that this operation has locked in order to end them, until it adds to them or changes them.
    private final Map<UUID, Locked> ending = new HashMap<>();

    private final Set<UUID> created = new HashSet<>();

    PostgresEndpoints(StoreTransaction transaction, WritesAhead ahead, int lockWait, LongConsumer sawCatalog) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.ahead = ahead;
        this.lockWait = lockWait;
        this.sawCatalog = sawCatalog;
    }

    void forgetPeer() {
        peers = Map.of();
    }

    void forgetAll() {
        forgetPeer();
        ending.clear();
        created.clear();
    }

    /** Whether this operation has made the side. It says so once. */
    boolean hasCreated(UUID handle) {
        return created.remove(handle);
    }

    void forget(UUID handle) {
        ending.remove(handle);
    }

    @Override
    public Optional<Endpoint> find(UUID handle) {
        Endpoint peer = peers.get(handle);
        if (peer != null) {
            return Optional.of(peer);
        }
        return sql.first("SELECT " + PackedSides.COLUMNS + " FROM parley.find_endpoint(?)", PackedSides::read, handle);
    }

    @Override
    public Optional<Endpoint> lock(UUID handle) {
        return lock(handle, false, false);
    }

    @Override
    public Optional<Endpoint> tryLock(UUID handle) {
        Locked held = ending.get(handle);
        return held != null && held.side.isClosed() ? Optional.of(held.side) : lock(handle, true, false);
    }

    @Override
    public Optional<Endpoint> lockToEnd(UUID handle) {
        return lock(handle, false, true);
    }

    @Override
    public Optional<Endpoint> lockToSend(UUID handle, Payload payload, long now) {
        StoredBody body = payload.body();
        List<Locked> rows = sql.query(
                LOCK_AND_APPEND,
                Locked::read,
                handle,
                Handles.peer(handle),
                lockWait,
                now,
                payload.type(),
                payload.key(),
                payload.headers(),
                body.contentType(),
                body.charset(),
                body.length(),
                body.inline());
        if (!rows.isEmpty() && rows.get(0).outcome.equals("APPENDED")) {
            Endpoint side = rows.get(0).side;
            ahead.appended(side, new Envelope(side.counters().send(), now, payload));
        }
        return held(rows);
    }

    private Optional<Endpoint> lock(UUID handle, boolean skip, boolean toEnd) {
        return held(sql.query(LOCK, Locked::read, handle, Handles.peer(handle), lockWait, skip, toEnd));
    }

    private Optional<Endpoint> held(List<Locked> rows) {
        forgetPeer();
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        Locked own = rows.get(0);
        Endpoint peer = rows.size() > 1 ? rows.get(1).side : own.peer;
        peers = peer == null ? Map.of() : Map.of(peer.handle(), peer);
        rows.stream().filter(Locked::hasHoldings).forEach(row -> ending.put(row.side.handle(), row));
        sawCatalog.accept(own.catalogVersion);
        transaction.holds(own.side.groupId(), own.side.queueId());
        return Optional.of(own.side);
    }

    @Override
    public Holdings holdings(UUID handle) {
        Locked held = ending.get(handle);
        return held == null ? Holdings.COPIES : Holdings.valueOf(held.outcome);
    }

    @Override
    public List<Endpoint> inGroup(UUID groupId) {
        return sql.query(
                "SELECT " + PackedSides.COLUMNS + " FROM parley.group_endpoints(?)", PackedSides::read, groupId);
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
    public Map<UUID, List<Endpoint>> lockOrCreateAll(List<Group> groups, boolean wait) {
        UUID toPeer = Handles.peer(Handles.FIRST);
        Map<UUID, List<Endpoint>> locked = new HashMap<>();
        Map<UUID, Endpoint> farSides = new HashMap<>();
        for (Map.Entry<UUID, Optional<Endpoint>> row : sql.query(
                LOCK_GROUPS,
                read -> Map.entry(
                        read.uuid(), read.flag() ? Optional.of(PackedSides.read(read)) : Optional.<Endpoint>empty()),
                Columns.array(groups.stream().map(Group::id).toList()),
                Columns.array(groups.stream().map(Group::serviceId).toList()),
                wait ? lockWait : 0,
                toPeer.getMostSignificantBits(),
                toPeer.getLeastSignificantBits())) {
            List<Endpoint> sides = locked.computeIfAbsent(row.getKey(), any -> new ArrayList<>());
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
    public void create(Group group) {
        new EndpointTable(sql).insert(group);
    }

    @Override
    public void dropGroupIfEmpty(UUID id) {
        sql.write("SELECT parley.drop_group_if_empty(?)", id);
    }

    @Override
    public void insert(Endpoint endpoint) {
        created.add(endpoint.handle());
        new EndpointTable(sql).insert(endpoint);
        Endpoint.Counters counters = endpoint.counters();
        sql.write(
                "INSERT INTO parley.endpoint_counter VALUES (?, 0, ?, ?, ?, 0, ?, ?, ?, ?, ?)",
                endpoint.handle(),
                counters.send(),
                counters.receive(),
                counters.outOfBand(),
                endpoint.groupId(),
                endpoint.queueId(),
                -endpoint.terms().priority(),
                isDirect(endpoint),
                PackedSides.pack(endpoint));
    }

    @Override
    public void update(Endpoint before, Endpoint after) {
        forget(after.handle());
        boolean stored = ahead.hasStored(after);
        if (!updateStanding(before, after) && !stored && !after.counters().equals(before.counters())) {
            setCounters(sql, after);
        }
    }

    static void setCounters(Sql sql, Endpoint side) {
        Endpoint.Counters counters = side.counters();
        sql.write(
                "SELECT parley.set_counters(?, ?, ?, ?)",
                side.handle(),
                counters.send(),
                counters.receive(),
                counters.outOfBand());
    }

    /** Stores the standing, with the counters, if it has changed. */
    boolean updateStanding(Endpoint before, Endpoint after) {
        if (after.standing().equals(before.standing())) {
            return false;
        }
        Endpoint.Counters counters = after.counters();
        Object[] first = {
            after.handle(),
            isDirect(after),
            PackedSides.pack(after),
            counters.send(),
            counters.receive(),
            counters.outOfBand()
        };
        sql.write(
                "SELECT parley.set_standing(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                Columns.joined(first, Columns.values(after.standing())));
        return true;
    }

    private static boolean isDirect(Endpoint side) {
        Endpoint.Standing standing = side.standing();
        return standing.state() == DialogState.CONVERSING && standing.farIsLocal() && !standing.transmitting();
    }

    @Override
    public void delete(Endpoint endpoint) {
        forget(endpoint.handle());
        sql.write("SELECT parley.delete_endpoint(?)", endpoint.handle());
    }

    @Override
    public void signal(UUID handle, Signal signal) {
        forget(handle);
        new EndpointTable(sql).insertSignal(handle, signal);
    }
}
