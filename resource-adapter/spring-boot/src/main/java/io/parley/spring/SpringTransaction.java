package io.parley.spring;

import io.parley.BrokerException;
import io.parley.engine.host.HostTransactions.Participant;
import io.parley.engine.host.HostTransactions.State;
import java.time.Instant;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** One transaction of the application's manager, with the broker's part in it. Only its own thread uses it. */
final class SpringTransaction implements TransactionSynchronization {
    private final TransactionStatus status;
    private final boolean jpa;
    private final ThreadLocal<@Nullable SpringTransaction> current;
    private final Optional<Instant> deadline;
    private final Map<Object, Participant> participants = new LinkedHashMap<>();

    /** Spring's own mark would not do, since a rollback to a savepoint takes that back. */
    private boolean doomed;

    private boolean prepared;
    private boolean ended;
    private boolean committed;

    SpringTransaction(
            TransactionStatus status, ManagedDatabase database, ThreadLocal<@Nullable SpringTransaction> current) {
        this.status = status;
        this.jpa = database.jpa();
        this.current = current;
        this.deadline = Optional.ofNullable(
                        (ConnectionHolder) TransactionSynchronizationManager.getResource(database.dataSource()))
                .map(ConnectionHolder::getDeadline)
                .map(Date::toInstant);
    }

    TransactionStatus status() {
        return status;
    }

    State state() {
        if (deadline.isPresent() && deadline.get().isBefore(Instant.now())) {
            return State.ROLLED_BACK;
        }
        return doomed || status.isRollbackOnly() ? State.CLOSED : State.ACTIVE;
    }

    void doom() {
        doomed = true;
    }

    boolean hasReachedDatabase() {
        return prepared;
    }

    boolean hasCommitted() {
        return committed;
    }

    Participant join(Object key, Supplier<Participant> create) {
        Participant known = participants.get(key);
        if (known != null) {
            return known;
        }
        if (status.isReadOnly()) {
            throw new BrokerException(
                    "The broker cannot work in a read-only transaction, since it locks and writes rows;"
                            + " remove readOnly from @Transactional, or call it outside that transaction.");
        }
        Participant joining = create.get();
        participants.put(key, joining);
        if (prepared) {
            // An entity's listener has called the broker during JPA's own flush.
            joining.beforeCommit();
        }
        return joining;
    }

    /** It throws no TransactionException, after which Spring would not roll back. */
    void prepare() {
        if (jpa && status.isRollbackOnly()) {
            // The EntityManager rolls back by itself, and Spring says so in its usual way.
            return;
        }
        if (!participants.isEmpty()) {
            if (jpa && state() == State.ACTIVE && !EntityManagers.flushOnlyByHand()) {
                status.flush();
            }
            requireActive();
            participants.values().forEach(Participant::beforeCommit);
        }
        prepared = true;
    }

    /** First, so that the application's callbacks find the groups free and the messages there. */
    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public void suspend() {
        current.remove();
    }

    @Override
    public void resume() {
        if (!ended) {
            current.set(this);
        }
    }

    @Override
    public void afterCommit() {
        afterCompletion(STATUS_COMMITTED);
    }

    @Override
    public void afterCompletion(int outcome) {
        if (!ended) {
            ended = true;
            committed = outcome == STATUS_COMMITTED;
            current.remove();
            participants.values().forEach(participant -> participant.afterCompletion(committed));
        }
    }

    private void requireActive() {
        State state = state();
        if (state != State.ACTIVE) {
            throw new BrokerException(
                    state == State.ROLLED_BACK
                            ? "The transaction has timed out, so it is rolled back."
                            : "The transaction is rolled back, since a call in it failed; let such exceptions propagate.");
        }
    }
}
