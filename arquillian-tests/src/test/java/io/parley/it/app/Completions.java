package io.parley.it.app;

import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The transactions that have written to the ledger, until they are complete. Derby shows their rows a moment before the
 * broker hears of the commit, and the broker's synchronization runs before these.
 */
final class Completions {
    private record Writer(Transaction transaction, String topic, String entry, CompletableFuture<Integer> status) {}

    private static final Set<Writer> WRITERS = ConcurrentHashMap.newKeySet();

    private Completions() {}

    static void watch(String topic, String entry) {
        Transaction transaction = current();
        if (transaction == null) {
            return;
        }
        var writer = new Writer(transaction, topic, entry, new CompletableFuture<>());
        WRITERS.add(writer);
        writer.status.thenRun(() -> WRITERS.removeIf(other -> other.status.isDone()));
        try {
            transaction.registerSynchronization(new Synchronization() {
                @Override
                public void beforeCompletion() {}

                @Override
                public void afterCompletion(int status) {
                    writer.status.complete(status);
                }
            });
        } catch (RollbackException | SystemException | IllegalStateException alreadyEnding) {
            WRITERS.remove(writer);
        }
    }

    /** Waits for the other transactions that wrote these entries. */
    static void await(String topic, List<String> entries) {
        Transaction own = current();
        for (Writer writer : WRITERS) {
            if (writer.topic.equals(topic) && entries.contains(writer.entry) && !writer.transaction.equals(own)) {
                writer.status.copy().orTimeout(1, TimeUnit.MINUTES).join();
            }
        }
    }

    private static Transaction current() {
        try {
            return ServerTransactions.manager().getTransaction();
        } catch (SystemException e) {
            throw new IllegalStateException(e);
        }
    }
}
