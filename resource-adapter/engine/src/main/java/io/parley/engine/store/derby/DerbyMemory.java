package io.parley.engine.store.derby;

import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import java.util.BitSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** What all transactions on one Derby share. One mutex guards it, so that a commit becomes visible in one step. */
final class DerbyMemory {
    final Object mutex = new Object();
    final LockTable locks = new LockTable(mutex);
    final UncommittedArrivals appends = new UncommittedArrivals();
    final RowCache<StoredSide> sides = new RowCache<>(mutex);
    final RowCache<Signal> signals = new RowCache<>(mutex);
    final BitSet stampSlots = new BitSet();
    final AtomicLong rollbacks = new AtomicLong();
    // Starts anywhere, so that no stamp of an earlier run is taken for one of this run.
    final AtomicLong stamps = new AtomicLong(ThreadLocalRandom.current().nextLong());
}
