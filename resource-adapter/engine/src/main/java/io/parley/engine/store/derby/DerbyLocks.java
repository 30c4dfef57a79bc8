package io.parley.engine.store.derby;

import io.parley.BrokerException;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.sides.Locks;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.IntStream;

/** One transaction's locks. A group is locked under its id, and a closed side under a key made from its handle. */
final class DerbyLocks implements Locks {
    private record Named(String name, int number) {}

    private record Closed(UUID handle) {}

    private final LockTable table;
    private final LockTable.Owner owner = new LockTable.Owner();
    private final StoreTransaction transaction;
    private final Duration lockWait;

    DerbyLocks(LockTable table, StoreTransaction transaction, Duration lockWait) {
        this.table = table;
        this.transaction = transaction;
        this.lockWait = lockWait;
    }

    static BrokerException over() {
        return new BrokerException(3930, "The transaction timed out during a broker call; use a new transaction.");
    }

    /** What must be locked to write a side. */
    static Object keyOf(StoredSide side) {
        return side.isClosed() ? new Closed(side.handle()) : side.group().id();
    }

    @Override
    public void enter() {
        require(table.enter(owner, lockWait));
    }

    @Override
    public void excludeOthers() {
        require(table.excludeOthers(owner, bounded(MAX_EXCLUSION_WAIT)));
    }

    @Override
    public void lock(String name) {
        take(new Named(name, 0));
    }

    @Override
    public boolean tryLockAny(String name, int count) {
        return IntStream.range(0, count).anyMatch(number -> take(new Named(name, number), Duration.ZERO));
    }

    void take(Object key) {
        require(table.lock(owner, key, lockWait));
    }

    /** Returns false if the wait was not enough. */
    boolean take(Object key, Duration wait) {
        LockTable.Result result = table.lock(owner, key, bounded(wait));
        if (result == LockTable.Result.TIMED_OUT) {
            return false;
        }
        require(result);
        return true;
    }

    boolean holds(Object key) {
        return table.holds(owner, key);
    }

    void giveBack(Object key) {
        table.unlock(owner, key);
    }

    boolean hasEntered() {
        return table.isInside(owner);
    }

    void leave() {
        table.leave(owner);
    }

    /** Call under the mutex before noting anything that only the transaction's end would clear. */
    void requireOpen() {
        if (table.isSealed(owner)) {
            throw over();
        }
    }

    void noteWriter() {
        table.noteWriter(owner);
    }

    void seal() {
        table.seal(owner);
    }

    void releaseAll() {
        table.releaseAll(owner);
    }

    private Duration bounded(Duration wait) {
        return wait.compareTo(lockWait) < 0 ? wait : lockWait;
    }

    private void require(LockTable.Result result) {
        switch (result) {
            case GRANTED -> {}
            case TIMED_OUT -> throw transaction.doom(SqlFailures.lockTimeout(null));
            case DEADLOCK -> throw transaction.doom(SqlFailures.deadlock(null));
            case OVER -> throw over();
        }
    }
}
