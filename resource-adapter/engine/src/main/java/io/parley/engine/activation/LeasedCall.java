package io.parley.engine.activation;

import io.parley.BrokerException;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Log;
import io.parley.engine.store.Transactions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call of a leased handler, with no transaction, and then the transaction that consumes its message. */
record LeasedCall(ReaderContext context, Program.Instance instance, RatePermit allowance, Lease lease) {
    /** The result is in hand, so its transaction is tried again after bad luck, which spares a second call. */
    private static final int COMMIT_TRIES = 4;

    /**
     * How a call has ended.
     *
     * @param failure empty if the result was committed, or if the lease had passed
     * @param next the lease that was committed along with the result
     */
    record Outcome(Optional<RollbackCause> failure, Optional<Lease> next) {}

    /** The function may lease another message, in the result's transaction. */
    Outcome run(Function<Operation, Optional<Lease>> leaseNext) {
        Object result;
        try {
            result = call();
        } catch (Throwable thrown) {
            return new Outcome(Optional.of(explain(thrown)), Optional.empty());
        }
        for (int tries = 1; ; tries++) {
            var delivery = new Delivery(context, instance, allowance);
            Optional<Lease> next = delivery.runOnResult(lease, result, leaseNext);
            Optional<RollbackCause> cause = delivery.rollbackCause();
            if (cause.isEmpty() && delivery.taken().isEmpty()) {
                Log.LEASE_LOST.log(
                        lease.message().messageId(), context.settings().queue());
            }
            if (tries == COMMIT_TRIES
                    || cause.filter(it -> it.kind() == RollbackCause.Kind.DISTURBED)
                            .isEmpty()) {
                return new Outcome(cause, next);
            }
        }
    }

    private @Nullable Object call() throws Throwable {
        Transactions transactions = context.dialogs().store().transactions();
        Thread.currentThread().setContextClassLoader(context.program().classLoader());
        var leftOpen = new BrokerException("The leased handler " + lease.handler()
                + " began a transaction and left it open, so it was rolled back; commit it before returning.");
        try {
            Object result = new HandlerCall(context, instance)
                    .make(
                            lease.handler(),
                            lease.ready(),
                            connection -> lease.handler().arguments(List.of(lease.message()), connection, null),
                            allowance::spend);
            if (transactions.exists()) {
                throw leftOpen;
            }
            return result;
        } finally {
            // Left set, the flag would make Derby close each connection that this thread uses next.
            Thread.interrupted();
            transactions.rollBack(leftOpen);
        }
    }

    private static RollbackCause explain(Throwable thrown) {
        try {
            return RollbackCause.ofHandler(thrown);
        } catch (RuntimeException | Error ofItsOwnMethods) {
            return new RollbackCause(RollbackCause.Kind.FAILED, ErrorText.of(thrown), thrown);
        }
    }
}
