package io.parley.engine.store;

import io.parley.BrokerException;
import io.parley.engine.host.HostTransactions;
import io.parley.engine.model.Counter;
import io.parley.engine.store.catalog.CatalogView;
import io.parley.engine.store.dispatch.TransactionHints;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.messages.GroupSearch;
import io.parley.engine.store.messages.Messages;
import io.parley.engine.store.sides.GroupHolders;
import io.parley.engine.store.sides.Locks;
import io.parley.engine.store.sides.Sides;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The broker's part in one transaction. One thread at a time uses it, but a time-out ends it from another. */
public final class StoreTransaction implements HostTransactions.Participant {
    private final Store store;
    private final Statements statements;
    private final Storage storage;
    private final CompletionActions completionActions = new CompletionActions();
    private final CatalogView catalog;
    private final TransactionHints hints;
    private final Map<Class<?>, Object> attachments = new HashMap<>();
    private final BackendSession session;
    private final BackendSession.Parts parts;
    private volatile GroupHolders.@Nullable Holder holder;
    private int depth;
    private long writes;
    private boolean hidesRows;
    private boolean lowered;
    private volatile boolean committing;
    private volatile boolean over;
    private volatile @Nullable RuntimeException failure;

    StoreTransaction(Store store) {
        this.store = store;
        this.hints = new TransactionHints(store.dispatcher());
        this.catalog = new CatalogView(store, this);
        this.statements = new Statements(store, new Statements.Observer() {
            @Override
            public void writing() {
                writes++;
                session().writing();
            }

            @Override
            public void failed(BrokerException cause) {
                doom(cause);
            }
        });
        this.storage = new Storage(store, this);
        this.session = store.backend().open(this);
        this.parts = session.parts();
    }

    public Statements sql() {
        return statements;
    }

    public Locks locks() {
        return parts.locks();
    }

    public Sides sides() {
        return parts.sides();
    }

    public Messages messages() {
        return new Messages(this, parts.messages(), hints);
    }

    public GroupSearch search() {
        return new GroupSearch(this, parts.messages(), store.dispatcher(), hints);
    }

    public CatalogView catalog() {
        return catalog;
    }

    public CompletionActions completionActions() {
        return completionActions;
    }

    public Storage storage() {
        return storage;
    }

    /** Whether the connection has broken, under the broker's statements or the application's. */
    public boolean hasLostConnection() {
        // Once the transaction is over, the connection may be another's.
        return statements.probe().isLost(!over);
    }

    /** Whether a failure has left the connection unable to run anything. */
    public boolean isAborted() {
        return statements.probe().isAborted();
    }

    /** Notes that the transaction has locked a group of a queue or, without a group, a closed side. */
    public void holds(@Nullable UUID groupId, int queueId) {
        completionActions.holdsGroupOf(queueId);
        if (groupId != null) {
            hints.holds(groupId);
            GroupHolders.Holder own = holder;
            if (own == null) {
                own = store.holders().open(store.clock().millis());
                holder = own;
            }
            own.add(groupId, queueId);
            if (over) {
                own.close();
            }
        }
    }

    /** Whether the broker has set READ COMMITTED for this transaction alone, which its session may not show. */
    public boolean isLowered() {
        return lowered;
    }

    public void markLowered() {
        lowered = true;
    }

    public boolean holdsAnyGroup() {
        return holder != null;
    }

    /** Adds to a counter if the transaction commits. */
    public void count(Counter counter, int count) {
        completionActions.onCommit(() -> store.meters().add(counter, count));
    }

    /** The one object of this class that a higher layer keeps with the transaction. */
    public <T> T attachment(Class<T> type, Supplier<T> create) {
        return type.cast(attachments.computeIfAbsent(type, any -> create.get()));
    }

    /** Makes the next look at the definitions check their version again. */
    public void forgetReads() {
        session.beginOperation();
    }

    /** Whether the transaction has ended, as it does behind its thread's back when it times out. */
    public boolean isOver() {
        return over;
    }

    /** The first failure by which the broker has doomed the transaction. */
    public Optional<RuntimeException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Marks the transaction for rollback, and returns the cause to throw. */
    public <E extends RuntimeException> E doom(E cause) {
        if (failure == null) {
            failure = cause;
        }
        if (!over) {
            store.transactions().markForRollback();
        }
        return cause;
    }

    /** Runs steps whose writes nobody can see if it throws, so that its failure leaves the transaction usable. */
    public <T> T harmlessly(Supplier<T> steps) {
        long before = writes;
        try {
            return steps.get();
        } finally {
            writes = before;
        }
    }

    /** Call before inserting a row that others read through {@link #readIfCommitted}. */
    public void hideUntilCommitted(UUID key) {
        hidesRows = true;
        store.hiddenRows().note(this, key, Optional.empty());
        if (over) {
            store.hiddenRows().forget(this);
        }
    }

    /** Reads a row, unless another open transaction has inserted it. Derby would show that too. */
    public <T> Optional<T> readIfCommitted(UUID key, Supplier<Optional<T>> row) {
        var read = new AtomicReference<Optional<T>>(Optional.empty());
        Optional<Boolean> visible = store.hiddenRows().read(this, key, () -> {
            read.set(row.get());
            return Optional.of(true);
        });
        return visible.flatMap(any -> read.get());
    }

    /** Runs one operation. If it throws when it has begun to write, the transaction can no longer commit. */
    public <T> T run(Function<StoreTransaction, T> operation) {
        long writesBefore = writes;
        if (depth++ == 0) {
            session.beginOperation();
        }
        try {
            T result = operation.apply(this);
            flushIfOutermost();
            return result;
        } catch (RuntimeException e) {
            if (writes != writesBefore) {
                throw doom(e);
            }
            flushIfOutermost();
            throw e;
        } catch (Error e) {
            doom(new BrokerException("A broker call was cut short by " + e, e));
            throw e;
        } finally {
            if (--depth == 0) {
                statements.release();
            }
        }
    }

    private void flushIfOutermost() {
        if (depth == 1 && failure == null) {
            session.endOperation();
            statements.flush();
            if (committing) {
                // A later synchronization has called the broker, and no check is to come.
                session.verify();
            }
            refuseOtherResources();
        }
    }

    private void refuseOtherResources() {
        try {
            store.host().transactions().refuseOtherResources();
        } catch (BrokerException e) {
            throw doom(e);
        }
    }

    public BackendSession.Parts parts() {
        return parts;
    }

    public BackendSession session() {
        return session;
    }

    @Override
    public void beforeCommit() {
        run(transaction -> {
            session.verify();
            return true;
        });
        committing = true;
    }

    @Override
    public void afterCompletion(boolean committed) {
        over = true;
        session.seal();
        if (!committing) {
            Optional.ofNullable(holder).ifPresent(GroupHolders.Holder::rolledBack);
        }
        if (!committed && committing && session.needsOutcome()) {
            // A commit can take effect and still throw. The locks stay until the database has said which.
            store.resolveLater(later -> finish(session.readOutcome(later.sql())));
        } else {
            finish(committed);
        }
    }

    private void finish(boolean committed) {
        boolean definitionsChanged = committed && catalog.publish();
        try {
            completionActions.actions(committed).forEach(Runnable::run);
        } finally {
            if (hidesRows) {
                store.hiddenRows().forget(this);
            }
            session.release(committed);
            hints.finish(committed);
            Optional.ofNullable(holder).ifPresent(GroupHolders.Holder::close);
            if (!committed && writes > 0) {
                store.meters().add(Counter.TRANSACTION_ROLLBACKS, 1);
            }
            completionActions.wake(store.wakeups(), committed);
            if (definitionsChanged) {
                store.wakeups().definitionsChanged();
                store.wakeups().dueAt(0);
            }
        }
    }
}
