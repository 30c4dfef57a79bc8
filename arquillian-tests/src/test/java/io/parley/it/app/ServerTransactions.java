package io.parley.it.app;

import static io.parley.it.app.ServerTransactions.inTransaction;

import jakarta.transaction.TransactionManager;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** The server's transactions, from any thread. */
public final class ServerTransactions {
    private static volatile TransactionManager manager;

    private ServerTransactions() {}

    /** Work that may throw anything. */
    public interface Work {
        void run() throws Exception;
    }

    public static TransactionManager manager() {
        if (manager == null) {
            manager = lookUp("java:/TransactionManager");
        }
        return manager;
    }

    /** Commits, or rolls back if the work throws. */
    public static <T> T inTransaction(Callable<T> work) throws Exception {
        manager().begin();
        try {
            T result = work.call();
            manager.commit();
            return result;
        } finally {
            if (manager.getTransaction() != null) {
                manager.rollback();
            }
        }
    }

    public static void inTransaction(Work work) throws Exception {
        inTransaction(() -> {
            work.run();
            return null;
        });
    }

    /** Runs work on a new thread. The result is what it threw, if anything. */
    public static Future<Optional<Exception>> inBackground(Work work) {
        var task = new FutureTask<Optional<Exception>>(() -> {
            try {
                work.run();
                return Optional.empty();
            } catch (Exception e) {
                return Optional.of(e);
            }
        });
        new Thread(task, "test-background").start();
        return task;
    }

    public static <T> T lookUp(String name) {
        try {
            return InitialContext.doLookup(name);
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
    }
}
