package io.parley.bench.app;

import io.parley.it.app.ServerTransactions;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Open transactions that stand in the readers' way until they are lifted. */
final class BlockingTransactions {
    private final Semaphore lifted = new Semaphore(0);
    private final List<Future<Optional<Exception>>> standing = new ArrayList<>();

    /** Locks the group at the front of a queue. */
    void lockFirstGroup(ParleySubject parley, String queue) throws InterruptedException {
        hold(() -> parley.with(connection ->
                connection.queue(queue).lockNextGroup(Duration.ZERO).orElseThrow()));
    }

    /** Keeps PostgreSQL from vacuuming anything, as a long report or a dump does. */
    void holdSnapshot() throws InterruptedException {
        hold(() -> {
            try (Connection connection = ApplicationTable.LOCAL.dataSource().getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT txid_current()");
            }
        });
    }

    void lift() throws Exception {
        lifted.release(standing.size());
        for (Future<Optional<Exception>> obstacle : standing) {
            Optional<Exception> failure = obstacle.get();
            if (failure.isPresent()) {
                throw failure.get();
            }
        }
        standing.clear();
    }

    private void hold(ServerTransactions.Work work) throws InterruptedException {
        var ready = new CountDownLatch(1);
        standing.add(ServerTransactions.inBackground(() -> {
            try {
                ServerTransactions.manager().setTransactionTimeout((int) TimeUnit.HOURS.toSeconds(1));
                ServerTransactions.inTransaction(() -> {
                    work.run();
                    ready.countDown();
                    lifted.acquire();
                });
            } finally {
                ready.countDown();
            }
        }));
        ready.await();
    }
}
