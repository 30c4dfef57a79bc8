package io.parley.spring;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.engine.host.HostTransactions;
import io.parley.engine.model.Log;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The transactions of one Spring transaction manager. Spring does not tell whose transaction a thread is in, so this
 * listens to the manager, and keeps that itself.
 */
final class SpringTransactions implements HostTransactions, TransactionExecutionListener {
    private final PlatformTransactionManager manager;
    private final ManagedDatabase database;

    @SuppressWarnings("ThreadLocalUsage") // Each manager has its own transactions.
    private final ThreadLocal<@Nullable SpringTransaction> current = new ThreadLocal<>();

    SpringTransactions(PlatformTransactionManager manager, ManagedDatabase database) {
        this.manager = manager;
        this.database = database;
    }

    /** Whether the thread is in a transaction of this manager. */
    boolean isRunning() {
        return current.get() != null;
    }

    @Override
    public State state() {
        SpringTransaction transaction = current.get();
        if (transaction == null && TransactionSynchronizationManager.isActualTransactionActive()) {
            throw new BrokerException("The thread's transaction has already ended, or belongs to another transaction"
                    + " manager than the broker's, so a message could not commit with it. After a commit, use"
                    + " REQUIRES_NEW; otherwise name the broker's manager in @Transactional.");
        }
        return transaction == null ? State.NONE : transaction.state();
    }

    @Override
    public void begin(int timeoutSeconds) {
        var definition = new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        definition.setName("parley");
        if (timeoutSeconds > 0) {
            definition.setTimeout(timeoutSeconds);
        }
        if (database.strict()) {
            definition.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
        }
        try {
            manager.getTransaction(definition);
        } catch (TransactionException e) {
            throw new TransientBrokerException(0, "A transaction could not be started: " + e.getMostSpecificCause(), e);
        }
    }

    @Override
    public void commit() throws CommitFailure {
        SpringTransaction transaction = running();
        try {
            boolean marked = transaction.status().isRollbackOnly();
            manager.commit(transaction.status());
            if (marked) {
                throw new UnexpectedRollbackException("The transaction was marked for rollback.");
            }
        } catch (RuntimeException e) {
            // What an application's callback throws after the commit changes nothing, and must not pass for a rollback.
            if (!transaction.hasCommitted()) {
                throw new CommitFailure(e, transaction.hasReachedDatabase());
            }
            Log.AFTER_COMMIT_FAILED.log(e.getClass().getName());
        }
    }

    @Override
    public void rollBack() {
        manager.rollback(running().status());
    }

    @Override
    public void markForRollback() {
        running().doom();
    }

    @Override
    public Participant join(Object key, Supplier<Participant> create) {
        return running().join(key, create);
    }

    @Override
    public void afterBegin(TransactionExecution execution, @Nullable Throwable failure) {
        if (failure == null && execution.isNewTransaction()) {
            var transaction = new SpringTransaction((TransactionStatus) execution, database, current);
            TransactionSynchronizationManager.registerSynchronization(transaction);
            current.set(transaction);
        }
    }

    // Spring calls this after all synchronizations, just before it commits.
    @Override
    public void beforeCommit(TransactionExecution execution) {
        SpringTransaction transaction = current.get();
        if (transaction != null && execution.isNewTransaction()) {
            transaction.prepare();
        }
    }

    private SpringTransaction running() {
        return Objects.requireNonNull(current.get(), "The thread has no transaction of the broker's manager");
    }
}
