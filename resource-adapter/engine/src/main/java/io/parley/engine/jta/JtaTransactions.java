package io.parley.engine.jta;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.engine.host.HostTransactions;
import io.parley.engine.store.jdbc.SqlFailures;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;

/** Transactions of a JTA transaction manager. The broker enlists nothing in them: the datasource's pool does. */
public record JtaTransactions(
        TransactionManager manager, TransactionSynchronizationRegistry registry, OtherResources otherResources)
        implements HostTransactions {
    @Override
    public State state() {
        try {
            return switch (manager.getStatus()) {
                case Status.STATUS_NO_TRANSACTION -> State.NONE;
                case Status.STATUS_ACTIVE -> State.ACTIVE;
                case Status.STATUS_ROLLEDBACK, Status.STATUS_ROLLING_BACK -> State.ROLLED_BACK;
                default -> State.CLOSED;
            };
        } catch (SystemException e) {
            throw failed(e);
        }
    }

    @Override
    public void begin(int timeoutSeconds) {
        try {
            if (timeoutSeconds > 0) {
                manager.setTransactionTimeout(timeoutSeconds);
            }
            try {
                manager.begin();
            } finally {
                if (timeoutSeconds > 0) {
                    manager.setTransactionTimeout(0);
                }
            }
        } catch (NotSupportedException | SystemException e) {
            throw new TransientBrokerException(0, "A transaction could not be started: " + e, e);
        }
    }

    @Override
    public void commit() throws CommitFailure {
        try {
            manager.commit();
        } catch (RollbackException | HeuristicMixedException | HeuristicRollbackException | SystemException e) {
            throw classify(e);
        }
    }

    /** Pools report a rollback even if only the database's answer is lost. */
    public static CommitFailure classify(Exception ofCommit) {
        return new CommitFailure(
                ofCommit,
                ofCommit instanceof HeuristicMixedException
                        || ofCommit instanceof SystemException
                        || SqlFailures.causes(ofCommit).stream()
                                .anyMatch(cause ->
                                        cause instanceof XAException xa && xa.errorCode == XAException.XA_RBROLLBACK));
    }

    @Override
    public void rollBack() {
        try {
            manager.rollback();
        } catch (SystemException e) {
            throw failed(e);
        }
    }

    @Override
    public void markForRollback() {
        try {
            manager.setRollbackOnly();
        } catch (SystemException | IllegalStateException e) {
            // It can have timed out meanwhile, which does as well.
            if (state() == State.ACTIVE) {
                throw new BrokerException("The transaction could not be marked for rollback: " + e, e);
            }
        }
    }

    @Override
    public Participant join(Object key, Supplier<Participant> create) {
        if (registry.getResource(key) instanceof Participant known) {
            return known;
        }
        Participant joining = create.get();
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                // Each step goes to the end of the line, since a JPA flush can still lose work or enlist a resource.
                atTheEnd(registry, () -> {
                    joining.beforeCommit();
                    atTheEnd(otherResources.lastInLine(registry), JtaTransactions.this::refuseOtherResources);
                });
            }

            @Override
            public void afterCompletion(int status) {
                joining.afterCompletion(status == Status.STATUS_COMMITTED);
            }
        });
        registry.putResource(key, joining);
        if (!joining.equals(registry.getResource(key))) {
            throw new BrokerException(
                    "The TransactionSynchronizationRegistry does not keep what it is given, so the broker"
                            + " would never hear of a commit; use the one that belongs to the transaction manager.");
        }
        return joining;
    }

    @Override
    public void refuseOtherResources() {
        try {
            if (otherResources.arePresent()) {
                throw new BrokerException(OtherResources.REFUSAL);
            }
        } catch (SystemException e) {
            throw failed(e);
        }
    }

    private void atTheEnd(TransactionSynchronizationRegistry line, Runnable step) {
        if (state() == State.ACTIVE) {
            line.registerInterposedSynchronization(new Synchronization() {
                @Override
                public void beforeCompletion() {
                    if (state() == State.ACTIVE) {
                        step.run();
                    }
                }

                @Override
                public void afterCompletion(int status) {}
            });
        }
    }

    private static BrokerException failed(SystemException cause) {
        return new BrokerException("The transaction manager failed: " + cause, cause);
    }
}
