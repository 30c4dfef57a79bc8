package io.parley.engine.store.derby;

import io.parley.engine.model.StoredSide;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.jdbc.Statements;
import org.jspecify.annotations.Nullable;

/**
 * A value in a row that the transaction's last writing operation has changed. Derby can undo a transaction's work and
 * let it go on: at a lock time-out that the application swallows, or a rollback to a savepoint. Either undoes that
 * change too. So it is checked before the next operation writes, before the commit, and after a commit that threw.
 *
 * <p>Most operations create a side or raise its counters anyway, whose sum serves. The others change a {@link WriteStamp}.
 */
final class RollbackWitness {
    private static final String COUNTERS =
            "SELECT send_sequence + receive_sequence + out_of_band FROM parley.side WHERE handle = ?";

    /** The query gives this value, and gave another at every earlier point of the transaction. */
    record Proof(String query, Object key, long value) {}

    private final StoreTransaction transaction;
    private final WriteStamp stamp;
    private volatile @Nullable Proof last;
    private volatile boolean used;
    private @Nullable Proof offered;
    private boolean writing;
    private boolean countersMayRepeat;

    RollbackWitness(StoreTransaction transaction, WriteStamp stamp) {
        this.transaction = transaction;
        this.stamp = stamp;
    }

    boolean isUsed() {
        return used;
    }

    void writing() {
        if (!writing) {
            verify();
            writing = true;
            used = true;
        }
    }

    /** The holder has stored other counters. */
    void offer(StoredSide before, StoredSide after) {
        countersMayRepeat |= sum(after) <= sum(before);
        offer(after);
    }

    /** The holder has stored a new side. */
    void offer(StoredSide created) {
        offered = countersMayRepeat ? null : new Proof(COUNTERS, created.handle(), sum(created));
    }

    /** A side has gone. Should it be made again, its counters could pass through the same values. */
    void withdraw() {
        countersMayRepeat = true;
        offered = null;
    }

    void endOperation() {
        if (writing) {
            last = offered != null ? offered : stamp.advance();
            offered = null;
            writing = false;
        }
    }

    void verify() {
        Proof proof = last;
        if (proof != null
                && !writing
                && !transaction.sql().query(proof.query, Row::number, proof.key).contains(proof.value)) {
            throw transaction.doom(SqlFailures.swallowed(null));
        }
    }

    boolean wasCommitted(Statements later) {
        Proof proof = last;
        return proof != null
                && later.queryCommitted(proof.query, Row::number, proof.key).contains(proof.value);
    }

    void release() {
        stamp.release();
    }

    private static long sum(StoredSide side) {
        StoredSide.Counters counters = side.counters();
        return counters.send() + counters.receive() + counters.outOfBand();
    }
}
