package io.parley.engine.activation;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.StoredMessage;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Renews the leases of this server's calls, many in one transaction, each when a third of its time has passed. */
final class LeaseKeeper {
    private static final int PAGE = 100;

    /** How soon a lease is tried again whose group another transaction held. */
    private static final long RETRY_MILLIS = 250;

    /** A lease that is renewed until this is closed. */
    final class Kept implements AutoCloseable {
        private final Lease lease;
        private volatile long due;

        private Kept(Lease lease, long due) {
            this.lease = lease;
            this.due = due;
        }

        /** Whether the call may begin. The commit that recorded the lease may have been slow, so this renews it if due. */
        boolean confirm() {
            return firstRenewal(lease) > dialogs.store().clock().millis() || dialogs.call(op -> renew(op, this));
        }

        @Override
        public void close() {
            kept.remove(this);
        }
    }

    private final Dialogs dialogs;
    private final Set<Kept> kept = ConcurrentHashMap.newKeySet();

    LeaseKeeper(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    Kept keep(Lease lease) {
        var one = new Kept(lease, firstRenewal(lease));
        kept.add(one);
        dialogs.store().wakeups().lookAt(one.due);
        return one;
    }

    /** Renews a page of those that are due. Returns whether more may be. */
    boolean renew() {
        long now = dialogs.store().clock().millis();
        List<Kept> page =
                kept.stream().filter(one -> one.due <= now).limit(PAGE).toList();
        try {
            page.forEach(one -> one.due = now + RETRY_MILLIS);
            if (!page.isEmpty()) {
                dialogs.run(op -> page.forEach(one -> renewIfFree(op, one)));
            }
        } finally {
            kept.stream()
                    .mapToLong(one -> one.due)
                    .min()
                    .ifPresent(dialogs.store().wakeups()::lookAt);
        }
        return page.size() == PAGE;
    }

    private static void renewIfFree(Operation op, Kept one) {
        if (op.sides().tryLock(one.lease.held().handle()).isPresent() && !renew(op, one)) {
            one.close();
        }
    }

    /** Returns false if the lease has passed to another, or its message has gone. */
    private static boolean renew(Operation op, Kept one) {
        Receiving.Ready ready = one.lease.held().lock(op).orElse(null);
        if (ready == null) {
            return false;
        }
        long until = BrokerClock.after(op.now(), one.lease.length());
        Inboxes.setAttempts(
                op, ready, new StoredMessage.Attempts(ready.message().attempts().failed(), until, true));
        op.transaction().completionActions().onCommit(() -> one.due = renewalAfter(op.now(), one.lease));
        return true;
    }

    private static long firstRenewal(Lease lease) {
        return renewalAfter(Objects.requireNonNull(lease.held().lease()).at(), lease);
    }

    private static long renewalAfter(long time, Lease lease) {
        return BrokerClock.after(time, lease.length().dividedBy(3));
    }
}
