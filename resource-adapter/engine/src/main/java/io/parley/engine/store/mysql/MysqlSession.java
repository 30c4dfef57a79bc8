package io.parley.engine.store.mysql;

import io.parley.BrokerException;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.store.BackendSession;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.sides.Locks;
import io.parley.engine.store.sides.RecentSides;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One transaction, and its locks. A deadlock undoes the whole transaction, and the next statement silently begins
 * another. So its first lock or write also inserts a witness, and it commits only if that row is still there.
 */
final class MysqlSession implements BackendSession, Locks {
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

    private static final String ACQUIRE = "CALL parley.acquire(?, ?, ?, ?, ?, ?, ?, ?)";

    private final StoreTransaction transaction;
    private final Sql sql;
    private final MysqlDialect dialect;
    private final long lockSeconds;
    private final RecentSides recent;
    private final long witness;
    private boolean witnessed;
    private OptionalLong catalogVersion = OptionalLong.empty();
    private String isolation = "";

    MysqlSession(
            StoreTransaction transaction, MysqlDialect dialect, Duration lockWait, RecentSides recent, long witness) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.dialect = dialect;
        // InnoDB counts a wait in whole seconds.
        this.lockSeconds = Math.min(lockWait.plusMillis(999).toSeconds(), 100_000_000);
        this.witness = witness;
        this.recent = recent;
    }

    @Override
    public Parts parts() {
        var sides = new MysqlSides(transaction, this, recent);
        return new Parts(this, sides, new MysqlMessageRows(transaction, this, sides), new MysqlLeases(sql, this));
    }

    @Override
    public OptionalLong catalogVersion() {
        if (catalogVersion.isEmpty()) {
            sql.query("SELECT catalog_version, " + dialect.isolation() + " FROM parley.broker", this::saw);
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

    /** For a procedure that inserts the witness with its writes; 0 if it is there. */
    long missingWitness() {
        return witnessed ? 0 : witness;
    }

    /** Such a procedure has written, under the definitions of this version. */
    void wrote(long version) {
        witnessed = true;
        catalogVersion = OptionalLong.of(version);
        isolation = "READ-COMMITTED";
        transaction.sql().countWrite();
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
        long most = lock == Lock.WHOLE_GATE ? Math.min(lockSeconds, MAX_EXCLUSION_WAIT.toSeconds()) : lockSeconds;
        Answer answer = within(lock, row, wait ? most : 0);
        if (wait && !answer.granted) {
            throw transaction.doom(SqlFailures.lockTimeout(null));
        }
        return answer;
    }

    // A name that is only tried guards no work yet, and a witness would make its commit wait for the disk.
    Answer within(Lock lock, Group row, long seconds) {
        long missing = lock == Lock.NAME && seconds == 0 ? 0 : missingWitness();
        @Nullable
        Object[] values = {
            lock, row.id(), row.serviceId(), row.key(), seconds, lockSeconds, transaction.isLowered(), missing
        };
        Answer answer = sql.query(ACQUIRE, this::answer, values).get(0);
        witnessed |= answer.granted && missing != 0;
        return answer;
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
