package io.parley.engine.store.derby;

import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Sql;

/** A row for each open transaction, which an operation changes if it leaves no other {@link RollbackWitness}. */
final class WriteStamp {
    private static final String READ = "SELECT stamp FROM parley.write_stamp WHERE slot = ?";

    private final DerbyMemory shared;
    private final StoreTransaction transaction;
    private volatile int slot = -1;

    WriteStamp(DerbyMemory shared, StoreTransaction transaction) {
        this.shared = shared;
        this.transaction = transaction;
    }

    /** Returns the check of the new stamp. */
    RollbackWitness.Proof advance() {
        Sql sql = transaction.sql();
        long next = shared.stamps.incrementAndGet();
        if (slot < 0) {
            takeSlot();
        }
        if (sql.update("UPDATE parley.write_stamp SET stamp = ? WHERE slot = ?", next, slot) == 0) {
            sql.update("INSERT INTO parley.write_stamp (slot, stamp) VALUES (?, ?)", slot, next);
        }
        return new RollbackWitness.Proof(READ, slot, next);
    }

    void release() {
        synchronized (shared.mutex) {
            if (slot >= 0) {
                shared.stampSlots.clear(slot);
            }
        }
    }

    private void takeSlot() {
        synchronized (shared.mutex) {
            if (transaction.isOver()) {
                throw DerbyLocks.over();
            }
            slot = shared.stampSlots.nextClearBit(0);
            shared.stampSlots.set(slot);
        }
    }
}
