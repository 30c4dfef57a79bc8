package io.parley.engine.host;

import java.util.function.Supplier;

/** The host's transactions. Each method acts on that of the calling thread. */
public interface HostTransactions {
    enum State {
        NONE,
        ACTIVE,
        /** It is marked for rollback, or its commit has gone too far for more work. */
        CLOSED,
        /** Its time is up, or it has been rolled back under its thread. */
        ROLLED_BACK
    }

    /** The broker's part in one transaction. */
    interface Participant {
        /** Comes after all else that may write, such as a JPA flush. If it throws, the transaction rolls back. */
        void beforeCommit();

        /** Comes once, on any thread. A commit whose outcome is not known counts as none. */
        void afterCompletion(boolean committed);
    }

    /** A commit that threw. */
    final class CommitFailure extends Exception {
        private static final long serialVersionUID = 1L;

        private final Exception thrown;
        private final boolean reachedDatabase;

        /** @param reachedDatabase false if the host is sure that it never asked the database to commit */
        public CommitFailure(Exception thrown, boolean reachedDatabase) {
            super(thrown);
            this.thrown = thrown;
            this.reachedDatabase = reachedDatabase;
        }

        public Exception thrown() {
            return thrown;
        }

        public boolean reachedDatabase() {
            return reachedDatabase;
        }
    }

    State state();

    /** A time-out of 0 stands for the host's own. */
    void begin(int timeoutSeconds);

    /** Commits what {@link #begin} began, and leaves the thread without a transaction, whatever the outcome. */
    void commit() throws CommitFailure;

    /** Rolls back what {@link #begin} began. */
    void rollBack();

    /** Sees to it that an active transaction can never commit. */
    void markForRollback();

    /** The participant that an active transaction has under this key. It is made, and joins, at the first call. */
    Participant join(Object key, Supplier<Participant> create);

    /** Throws if the transaction has further resources, with which it could commit only in part. */
    default void refuseOtherResources() {}
}
