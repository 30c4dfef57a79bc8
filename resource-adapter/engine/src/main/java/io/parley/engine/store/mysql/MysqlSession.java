package io.parley.engine.store.mysql;

import io.parley.BrokerException;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.BackendSession;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.messages.RoutineLeases;
import io.parley.engine.store.messages.Routines;
import io.parley.engine.store.sides.Locks;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One transaction, and its locks. A deadlock undoes the whole transaction, and the next statement silently begins
 * another. So its first lock or write also inserts a witness, and it commits only if that row is still there.
 */
final class MysqlSession implements BackendSession, Locks, Routines {
    /** What the procedure {@code acquire} can lock. A new group is one that is made if it is missing. */
    enum Lock {
        GATE,
        WHOLE_GATE,
        NAME,
        SEEN_ID,
        SIDE,
        GROUP,
        NEW_GROUP
    }

    /** For a group that exists, it has the number of its sides and the group as it is now. */
    record Answer(boolean granted, int members, @Nullable Group group) {}

    private final StoreTransaction transaction;
    private final Sql sql;
    private final MysqlBackend backend;
    private final MysqlSides sides;
    private final long witness;
    private boolean witnessed;
    private OptionalLong catalogVersion = OptionalLong.empty();
    private String isolation = "";

    MysqlSession(StoreTransaction transaction, MysqlBackend backend) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.backend = backend;
        this.sides = new MysqlSides(transaction, this, backend.recent());
        this.witness = backend.witnesses().incrementAndGet();
    }

    @Override
    public Parts parts() {
        return new Parts(this, sides, new MysqlMessageRows(transaction, this, sides), new RoutineLeases(this));
    }

    @Override
    public OptionalLong catalogVersion() {
        if (catalogVersion.isEmpty()) {
            sql.query("SELECT catalog_version, " + backend.dialect().isolation() + " FROM parley.broker", this::saw);
        }
        return catalogVersion;
    }

    @Override
    public boolean isReadCommitted() {
        return catalogVersion().isPresent() && (transaction.isLowered() || isolation.equals("READ-COMMITTED"));
    }

    private boolean saw(Row row) {
        catalogVersion = OptionalLong.of(row.number());
        isolation = row.text();
        if (isolation.equals("READ-UNCOMMITTED")) {
            throw transaction.doom(
                    new BrokerException("The broker cannot work at READ UNCOMMITTED; use READ COMMITTED."));
        }
        return true;
    }

    @Override
    public void beginOperation() {
        catalogVersion = OptionalLong.empty();
    }

    /** The procedure inserts the witness with its writes, unless it is given 0. */
    @Override
    public <T> Optional<T> call(
            String name, StoredSide side, long version, Function<Row, T> reader, @Nullable Object[] values) {
        Object[] missing = {witnessed ? 0 : witness};
        Optional<T> row = sql.first("CALL " + Routines.text(name, values), reader, Columns.joined(missing, values));
        if (row.isPresent()) {
            witnessed = true;
            catalogVersion = OptionalLong.of(version);
            isolation = "READ-COMMITTED";
            sides.holds(side);
            transaction.sql().countWrite();
        }
        return row;
    }

    @Override
    public void writing() {
        if (!witnessed) {
            witnessed = true;
            sql.update("INSERT INTO parley.witness VALUES (?)", witness);
        }
    }

    @Override
    public void verify() {
        if (witnessed && sql.update("DELETE FROM parley.witness WHERE id = ?", witness) == 0) {
            throw transaction.doom(SqlFailures.swallowed(null));
        }
        witnessed = false;
    }

    @Override
    public void enter() {
        acquire(Lock.GATE, Handles.FIRST, true);
    }

    @Override
    public void excludeOthers() {
        if (!isReadCommitted()) {
            throw new BrokerException(NEEDS_READ_COMMITTED + ".");
        }
        acquire(Lock.WHOLE_GATE, Handles.FIRST, true);
    }

    @Override
    public void lock(String name) {
        acquire(Lock.NAME, Group.keyed(0, name).id(), true);
    }

    /** Each thread starts at a lock of its own, so that its first try seldom fails. */
    @Override
    public boolean tryLockAny(String name, int count) {
        int first = (int) (Thread.currentThread().getId() % count);
        return IntStream.range(first, first + count)
                .mapToObj(number -> Group.keyed(number % count, name).id())
                .anyMatch(id -> acquire(Lock.NAME, id, false).granted);
    }

    Answer acquire(Lock lock, UUID id, boolean wait) {
        return acquire(lock, new Group(id, 0, null), wait);
    }

    /** Throws if a wait was not enough. */
    Answer acquire(Lock lock, Group row, boolean wait) {
        long most = lock == Lock.WHOLE_GATE ? MAX_EXCLUSION_WAIT.toSeconds() : Long.MAX_VALUE;
        Answer answer = within(lock, row, wait ? Math.min(most, lockSeconds()) : 0);
        if (wait && !answer.granted) {
            throw transaction.doom(SqlFailures.lockTimeout(null));
        }
        return answer;
    }

    boolean lockGroupWithin(UUID id, long seconds) {
        return within(Lock.GROUP, new Group(id, 0, null), seconds).granted;
    }

    // A name that is only tried guards no work yet, and a witness would make its commit wait for the disk.
    private Answer within(Lock lock, Group row, long seconds) {
        long missing = witnessed || (lock == Lock.NAME && seconds == 0) ? 0 : witness;
        @Nullable Object[] id = {lock, row.id(), row.serviceId(), row.key()};
        var values = Columns.joined(id, seconds, lockSeconds(), transaction.isLowered(), missing);
        Answer answer = sql.query("CALL parley.acquire(?, ?, ?, ?, ?, ?, ?, ?)", this::answer, values)
                .get(0);
        witnessed |= answer.granted && missing != 0;
        return answer;
    }

    // InnoDB counts a wait in whole seconds.
    private long lockSeconds() {
        return Math.min(backend.store().settings().lockWait().plusMillis(999).toSeconds(), 100_000_000);
    }

    private Answer answer(Row row) {
        saw(row);
        return switch (row.text()) {
            case "GATE_SHUT" -> throw transaction.doom(SqlFailures.lockTimeout(null));
            case "OLD_SNAPSHOT" -> throw transaction.doom(SqlFailures.deadlock(null));
            default -> new Answer(row.flag(), row.integer(), row.flag() ? Columns.group(row) : null);
        };
    }
}
