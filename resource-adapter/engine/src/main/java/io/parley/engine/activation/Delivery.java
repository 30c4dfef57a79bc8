package io.parley.engine.activation;

import io.parley.BrokerConnection;
import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.ReceivedMessage;
import io.parley.engine.activation.binding.Handler;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.dialog.send.Sending;
import io.parley.engine.model.Log;
import io.parley.engine.model.Payload;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.Transactions;
import io.parley.engine.store.jdbc.SqlFailures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One transaction of a reader: begin, take, call, commit. Whatever goes wrong rolls it back. */
final class Delivery {
    /** Locks and chooses the messages of the next calls, of which there may be up to {@code room}. */
    interface Source {
        List<List<Receiving.Ready>> next(Operation op, int room);
    }

    private record Call(List<Receiving.Ready> ready, List<ReceivedMessage> messages) {}

    private interface Work {
        void run() throws Throwable;
    }

    private final ReaderContext context;
    private final Program.Instance instance;
    private final RatePermit allowance;
    private final Dialogs dialogs;
    private final Transactions transactions;
    private final List<Receiving.Ready> taken = new ArrayList<>();
    private volatile boolean inHandler;
    private boolean interrupted;
    private long beganAt;
    private @Nullable RollbackCause rollbackCause;

    Delivery(ReaderContext context, Program.Instance instance, RatePermit allowance) {
        this.allowance = allowance;
        this.context = context;
        this.instance = instance;
        this.dialogs = context.dialogs();
        this.transactions = dialogs.store().transactions();
    }

    /** The messages that the transaction took, whatever became of it. */
    List<Receiving.Ready> taken() {
        return taken;
    }

    /** Empty if it committed. */
    Optional<RollbackCause> rollbackCause() {
        return Optional.ofNullable(rollbackCause);
    }

    /** Whether it took a message, and committed. */
    boolean hasConsumed() {
        return rollbackCause == null && !taken.isEmpty();
    }

    /** Delivers what is ready, without waiting for more, while {@code goOn} says so and there is room. */
    void run(Source source, BooleanSupplier goOn, Runnable onCommit) {
        inTransaction(() -> {
            dialogs.store().current().completionActions().onCommit(onCommit);
            int most = context.settings().messagesPerTransaction();
            do {
                List<Call> calls = dialogs.call(op -> source.next(op, most - taken.size()).stream()
                        .map(ready -> take(op, ready))
                        .toList());
                if (calls.isEmpty()) {
                    return;
                }
                for (int i = 0; i < calls.size() && transactions.isActive(); i++) {
                    handle(calls.get(i));
                }
            } while (taken.size() < most && transactions.isActive() && goOn.getAsBoolean());
        });
    }

    /** Delivers the one message that the source locks, if it finds any. */
    void runOne(Function<Operation, Optional<Receiving.Ready>> source) {
        run((op, room) -> source.apply(op).map(List::of).stream().toList(), () -> false, () -> {});
    }

    /** Consumes a message whose last attempt has failed, and calls {@code @OnFailure} with it. */
    void runOnFailure(Attempts.Suspect suspect, Handler handler, Throwable failure) {
        inTransaction(() -> {
            Optional<Call> call = dialogs.call(op -> suspect.lock(op).map(ready -> take(op, List.of(ready))));
            if (call.isPresent()) {
                call(handler, call.get(), failure);
                endIfPeerHas(taken);
            }
        });
    }

    /**
     * Consumes a leased message and calls {@code @OnResult}. It takes nothing if the lease has passed to another.
     * Returns the lease that the function has recorded after that, if all has committed.
     */
    Optional<Lease> runOnResult(Lease lease, @Nullable Object result, Function<Operation, Optional<Lease>> leaseNext) {
        List<Lease> next = new ArrayList<>(1);
        inTransaction(() -> {
            if (dialogs.call(op -> lease.take(op).map(ready -> take(op, List.of(ready))))
                    .isEmpty()) {
                return;
            }
            Handler handler =
                    context.handlers().forResult(lease.message().type()).orElse(null);
            if (handler != null) {
                call(
                        handler,
                        lease.ready(),
                        connection -> handler.resultArguments(lease.message(), connection, result),
                        false);
            }
            if (transactions.isActive()) {
                dialogs.call(leaseNext).ifPresent(next::add);
            }
        });
        return next.stream().findFirst().filter(any -> hasConsumed());
    }

    private Call take(Operation op, List<Receiving.Ready> ready) {
        taken.addAll(ready);
        return new Call(ready, Receiving.take(op, ready));
    }

    private void handle(Call call) throws Throwable {
        List<ReceivedMessage> messages = call.messages;
        ReceivedMessage message = messages.get(0);
        Receiving.Ready first = call.ready.get(0);
        Payload payload = first.message().payload();
        Handler handler = context.handlers().forType(message.type()).orElse(null);
        String program = context.program().type().getName();
        if (handler != null) {
            call(handler, call, null);
        } else if (payload.isTimer()) {
            Log.TIMER_UNHANDLED.log(message.conversationHandle(), program);
        } else if (payload.isError()) {
            BrokerError error = message.error().orElse(new BrokerError(0, ""));
            String reason = program + " has no @OnError handler for error " + error.code();
            dialogs.run(op ->
                    DeadLetters.unhandled(op, first.side(), first.message().envelope(), reason, error));
        } else if (!payload.isSystem()) {
            rollbackCause = RollbackCause.because(program + " has no handler for message type '" + message.type()
                    + "'; add a method with @OnMessage(\"" + message.type() + "\").");
            throw rollbackCause.cause();
        }
        endIfPeerHas(call.ready);
    }

    private void call(Handler handler, Call call, @Nullable Throwable failure) throws Throwable {
        Receiving.Ready first = call.ready.get(0);
        boolean counts = failure == null && !first.message().payload().isSystem();
        call(handler, first, connection -> handler.arguments(call.messages, connection, failure), counts);
    }

    private void call(
            Handler handler,
            Receiving.Ready first,
            Function<BrokerConnection, @Nullable Object[]> arguments,
            boolean countsInRate)
            throws Throwable {
        inHandler = true;
        try {
            new HandlerCall(context, instance)
                    .make(handler, first, arguments, countsInRate ? allowance::spend : () -> {});
        } finally {
            clearInterrupt();
        }
        inHandler = false;
    }

    private void endIfPeerHas(List<Receiving.Ready> handled) {
        for (Receiving.Ready ready : handled) {
            if (ready.message().payload().endsDialog() && transactions.isActive()) {
                dialogs.run(op -> Ending.endIfOpen(op, ready.side().handle()));
            }
        }
    }

    private void inTransaction(Work work) {
        Thread reader = Thread.currentThread();
        Thread.interrupted();
        reader.setContextClassLoader(context.program().classLoader());
        beganAt = System.nanoTime();
        transactions.begin(context.settings().transactionTimeout());
        StoreTransaction transaction = null;
        boolean committing = false;
        try {
            transaction = dialogs.store().current();
            Sending.markAsDelivery(transaction);
            transaction.completionActions().onRollback(() -> {
                if (inHandler && !Thread.currentThread().equals(reader)) {
                    Log.HANDLER_OVERDUE.log(context.program().type().getName());
                }
            });
            work.run();
            if (transactions.isActive()) {
                committing = true;
                transactions.commit();
            } else {
                rollbackCause = explain(transaction, null);
            }
        } catch (Throwable thrown) {
            if (rollbackCause == null) {
                rollbackCause = examine(committing ? null : transaction, thrown);
            }
        } finally {
            inHandler = false;
            clearInterrupt();
            if (transactions.exists()) {
                transactions.rollBack(
                        rollbackCause == null ? new BrokerException("The delivery failed.") : rollbackCause.cause());
            }
        }
    }

    // Left set, the flag would make Derby close each connection that this thread uses next.
    private void clearInterrupt() {
        interrupted |= Thread.interrupted();
    }

    /** The transaction is null if it failed to begin or to commit. */
    private RollbackCause examine(@Nullable StoreTransaction transaction, Throwable thrown) {
        try {
            RollbackCause seen = transaction == null ? RollbackCause.ofBroker(thrown) : explain(transaction, thrown);
            return dialogs.store()
                    .host()
                    .words()
                    .explain(thrown)
                    .map(seen::after)
                    .orElse(seen);
        } catch (RuntimeException | Error ofItsOwnMethods) {
            return new RollbackCause(RollbackCause.Kind.FAILED, ErrorText.of(thrown), thrown);
        }
    }

    private RollbackCause explain(StoreTransaction transaction, @Nullable Throwable thrown) {
        if (transaction.isOver() || transactions.isRolledBack() || (isOverdue() && !transactions.isActive())) {
            return RollbackCause.timedOut(thrown);
        }
        Optional<RollbackCause> own = transaction.failure().map(RollbackCause::ofBroker);
        RollbackCause seen = thrown == null
                ? own.orElseGet(() -> RollbackCause.because("The handler returned, but the transaction was marked for"
                        + " rollback, by setRollbackOnly or by an exception that was caught."))
                : own.filter(known -> known.kind() != RollbackCause.Kind.FAILED)
                        .orElseGet(() -> inHandler ? RollbackCause.ofHandler(thrown) : RollbackCause.ofBroker(thrown));
        return seen.kind() == RollbackCause.Kind.FAILED || seen.kind() == RollbackCause.Kind.DISTURBED
                ? seen.as(byConnection(seen, transaction))
                : seen;
    }

    // At a time-out some hosts only mark the transaction for rollback.
    private boolean isOverdue() {
        int seconds = context.settings().transactionTimeout();
        return seconds > 0 && System.nanoTime() - beganAt >= TimeUnit.SECONDS.toNanos(seconds);
    }

    /** An application's exception does not say which database it came from, but the broker's connection does. */
    private RollbackCause.Kind byConnection(RollbackCause seen, StoreTransaction transaction) {
        if (interrupted || SqlFailures.causes(seen.cause()).stream().anyMatch(OutOfMemoryError.class::isInstance)) {
            return RollbackCause.Kind.FAILED;
        }
        if (SqlFailures.stopsAllWork(seen.cause()) && transaction.isAborted()) {
            return RollbackCause.Kind.OUTAGE;
        }
        return transaction.hasLostConnection() ? RollbackCause.Kind.DISTURBED : seen.kind();
    }
}
