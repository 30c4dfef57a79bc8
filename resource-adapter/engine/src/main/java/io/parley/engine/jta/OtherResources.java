package io.parley.engine.jta;

import io.parley.engine.store.jdbc.SqlFailures;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a transaction that could commit only in part. JTA does not list resources, so only a host can. */
public interface OtherResources {
    /** For a transaction manager that refuses such a transaction itself. */
    OtherResources REFUSED_BY_MANAGER = () -> false;

    String REFUSAL = "The transaction has a second datasource or other resource beside the broker's, and could commit"
            + " only in part, so it is rolled back; do the application's work through the broker's datasource or in"
            + " another transaction, or, in an application server, make all its resources XA.";

    /** Whether the thread's transaction has such resources now. */
    boolean arePresent() throws SystemException;

    /** The registry whose synchronizations come last of all, where that is not the public one. */
    default TransactionSynchronizationRegistry lastInLine(TransactionSynchronizationRegistry registry) {
        return registry;
    }

    /** Explains a failure in which a pool says, with any of these words, that it could not enlist its connection. */
    static Optional<String> explain(Throwable failure, String... poolsWords) {
        // The database's own text, which has a state, may quote an application's data.
        return SqlFailures.causes(failure).stream()
                .filter(cause -> cause instanceof SystemException
                        || cause instanceof IllegalStateException
                        || (cause instanceof SQLException sql && sql.getSQLState() == null))
                .filter(cause -> Stream.of(poolsWords).anyMatch(String.valueOf(cause.getMessage())::contains))
                .findFirst()
                .map(any -> "The transaction would not take a second datasource, as only one that is not XA may join"
                        + " it; do the application's work through the broker's datasource, or make both XA");
    }
}
