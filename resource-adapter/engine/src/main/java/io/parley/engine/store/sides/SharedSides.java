package io.parley.engine.store.sides;

import io.parley.engine.model.Group;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Sql;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is the same for sides in each database that several servers can share. */
public abstract class SharedSides implements Sides {
    protected final StoreTransaction transaction;
    protected final Sql sql;
    protected final SideTable table;
    protected final RecentSides recent;

    protected SharedSides(StoreTransaction transaction, RecentSides recent) {
        this.transaction = transaction;
        this.sql = transaction.sql();
        this.table = new SideTable(sql);
        this.recent = recent;
    }

    @Override
    public Optional<StoredSide> recall(UUID handle) {
        return recent.get(handle);
    }

    @Override
    public void create(Group group) {
        table.insert(group);
    }

    /** Once a message has been added out of band, no reader may take the others without a look at it. */
    @Override
    public void update(StoredSide before, StoredSide after) {
        if (after.differsFrom(before)) {
            store(
                    before,
                    after,
                    after.counters().outOfBand() == before.counters().outOfBand() ? null : 0L);
        }
    }

    /** Stores a side, and its {@link Inbox#plainUntil} if that is given. */
    public abstract void store(StoredSide before, StoredSide after, @Nullable Long plainUntil);

    @Override
    public void signal(UUID handle, Signal signal) {
        table.insertSignal(handle, signal);
    }
}
