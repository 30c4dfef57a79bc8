package io.parley.torture.app;

import io.parley.it.app.ServerTransactions;
import jakarta.transaction.Status;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Makes transactions outstay their time-out, and then go on as if they had not noticed. */
final class Stalls {
    static final String HANDLER_SECONDS = "3";
    static final int SENDER_SECONDS = 1;
    static final Stalls SENDERS = new Stalls();
    static final Stalls HANDLERS = new Stalls();

    private final Semaphore wanted = new Semaphore(0);
    private final Semaphore timedOut = new Semaphore(0);

    private Stalls() {}

    /** Returns whether a sender and a handler did time out. */
    static boolean cause() throws InterruptedException {
        List<Stalls> both = List.of(SENDERS, HANDLERS);
        both.forEach(stalls -> stalls.timedOut.drainPermits());
        both.forEach(stalls -> stalls.wanted.release(2));
        try {
            return HANDLERS.timedOut.tryAcquire(10, TimeUnit.SECONDS)
                    && SENDERS.timedOut.tryAcquire(3, TimeUnit.SECONDS);
        } finally {
            both.forEach(stalls -> stalls.wanted.drainPermits());
        }
    }

    /** Whether the next transaction is to stall. */
    boolean take() {
        return wanted.tryAcquire();
    }

    /** Does the work once, before or after the time-out if there is to be one. */
    void around(boolean stalls, ServerTransactions.Work work) throws Exception {
        boolean workFirst = ThreadLocalRandom.current().nextBoolean();
        if (workFirst) {
            work.run();
        }
        if (stalls) {
            while (ServerTransactions.manager().getStatus() == Status.STATUS_ACTIVE) {
                Thread.sleep(2);
            }
            timedOut.release();
        }
        if (!workFirst) {
            work.run();
        }
    }
}
