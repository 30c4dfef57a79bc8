package io.parley.engine.store.mysql;

import io.parley.engine.model.Group;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.mysql.MysqlSession.Lock;
import io.parley.engine.store.sides.RecentSides;
import io.parley.engine.store.sides.SharedSides;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** At REPEATABLE READ a plain read shows the snapshot, and a locking read the present. A holder makes both. */
final class MysqlSides extends SharedSides {
    /** Of {@code side e}: what {@link Columns#side} reads before the signal. */
    static final String ROW = Columns.of("e", Columns.SIDE + ", " + Columns.COUNTERS);

    private static final String SIDE = ROW + ", (SELECT s.kind FROM parley.side_signal s WHERE s.handle = e.handle)";
    private static final String SIDES = "SELECT " + SIDE + " FROM parley.side e";
    private static final String COUNT = "UPDATE parley.conversation_group SET members = members + ? WHERE id = ?";
    private static final String CURRENT =
            "SELECT " + SIDE + ", e.revision = (SELECT o.revision FROM parley.side o WHERE o.handle = e.handle)"
                    + " FROM parley.side e WHERE e.handle = ? FOR UPDATE";

    private final MysqlSession session;

    /** The sides that the transaction has locked. InnoDB keeps their locks, even at a rollback to a savepoint. */
    private final Set<UUID> held = new HashSet<>();

    /** The sides that others have used since the snapshot. They can still send, which needs only their counters. */
    private final Set<UUID> aheadOfSnapshot = new HashSet<>();

    MysqlSides(StoreTransaction transaction, MysqlSession session, RecentSides recent) {
        super(transaction, recent);
        this.session = session;
    }

    void holds(StoredSide side) {
        held.add(side.handle());
    }

    @Override
    public Optional<StoredSide> find(UUID handle) {
        Optional<StoredSide> side = sql.first(SIDES + " WHERE e.handle = ?", Columns::side, handle);
        side.ifPresent(recent::put);
        return side;
    }

    @Override
    public Optional<StoredSide> lock(UUID handle, boolean wait) {
        Optional<StoredSide> side =
                held.contains(handle) ? current(handle) : acquire(handle, wait).map(this::unmoved);
        side.ifPresent(locked -> transaction.holds(locked.groupId(), locked.queueId()));
        return side;
    }

    private Optional<StoredSide> acquire(UUID handle, boolean wait) {
        for (Optional<StoredSide> seen = find(handle); seen.isPresent(); ) {
            UUID groupId = seen.get().groupId();
            Lock lock = groupId == null ? Lock.SIDE : Lock.GROUP;
            if (!session.acquire(lock, groupId == null ? handle : groupId, wait).granted()) {
                break;
            }
            // The last holder may have moved or ended it.
            seen = find(handle);
            if (seen.isPresent() && Objects.equals(groupId, seen.get().groupId())) {
                return seen;
            }
        }
        return Optional.empty();
    }

    /** The present state of a side whose group has been locked. It must stand as the snapshot has shown it. */
    private StoredSide unmoved(StoredSide seen) {
        holds(seen);
        return current(seen.handle())
                .filter(now -> now.standing().equals(seen.standing()))
                .orElseThrow(this::conflict);
    }

    private Optional<StoredSide> current(UUID handle) {
        var found = sql.first(CURRENT, row -> Map.entry(Columns.side(row), row.flag()), handle);
        found.filter(side -> !side.getValue()).ifPresent(side -> aheadOfSnapshot.add(handle));
        return found.map(Map.Entry::getKey);
    }

    /** SET TRANSACTION can keep a snapshot without the session showing it, and such a claim could repeat a message. */
    Claim confirmed(Claim claim) {
        claim.inboxes().forEach(inbox -> requireInSnapshot(unmoved(inbox.side()).handle()));
        return claim;
    }

    /** Throws unless a read shows the side's messages as its last holder has left them. */
    void requireInSnapshot(UUID handle) {
        if (aheadOfSnapshot.contains(handle)) {
            throw conflict();
        }
    }

    private RuntimeException conflict() {
        return transaction.doom(SqlFailures.deadlock(null));
    }

    @Override
    public List<StoredSide> inGroup(UUID groupId) {
        return sql.query(SIDES + " /*index=side_by_group*/ WHERE e.group_id = ?", Columns::side, groupId);
    }

    @Override
    public Optional<Group> lockGroup(UUID id) {
        return table.findGroup(id)
                .map(seen -> session.acquire(Lock.GROUP, id, true).group());
    }

    @Override
    public Group lockOrCreate(Group group) {
        return Objects.requireNonNull(
                session.acquire(Lock.NEW_GROUP, group, true).group());
    }

    @Override
    public Map<UUID, List<StoredSide>> lockOrCreateAll(List<Group> groups, boolean wait) {
        Map<UUID, List<StoredSide>> locked = new HashMap<>();
        for (Group group : groups) {
            MysqlSession.Answer answer = session.acquire(Lock.NEW_GROUP, group, wait);
            if (answer.granted()) {
                List<StoredSide> sides = answer.members() == 0 ? List.of() : inGroup(group.id());
                if (sides.size() != answer.members()) {
                    throw conflict();
                }
                locked.put(group.id(), sides.stream().map(this::unmoved).toList());
            }
        }
        return locked;
    }

    @Override
    public void dropGroupIfEmpty(UUID id) {
        sql.write("DELETE FROM parley.conversation_group WHERE id = ? AND members = 0", id);
    }

    @Override
    public void insert(StoredSide side, long now) {
        table.insert(side, now, "");
        count(side, 1);
        holds(side);
        recent.put(side);
    }

    @Override
    public void store(StoredSide before, StoredSide after, @Nullable Long plainUntil) {
        if (!Objects.equals(before.groupId(), after.groupId())) {
            find(after.handle()).ifPresent(stored -> count(stored, -1));
            count(after, 1);
        }
        table.update(after, ", revision = revision + 1, plain_until = COALESCE(?, plain_until)", plainUntil);
        recent.put(after);
    }

    @Override
    public void delete(StoredSide side) {
        sql.write("CALL parley.delete_side(?)", side.handle());
        held.remove(side.handle());
        recent.remove(side.handle());
    }

    private void count(StoredSide side, int change) {
        if (!side.isClosed()) {
            sql.write(COUNT, change, side.groupId());
        }
    }
}
