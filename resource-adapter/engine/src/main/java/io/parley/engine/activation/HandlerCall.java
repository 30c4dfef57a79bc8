package io.parley.engine.activation;

import io.parley.BrokerConnection;
import io.parley.engine.activation.binding.Handler;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.LocalPermissions;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.Counter;
import io.parley.engine.model.TraceContext;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls a handler in its message's trace, and as the user of the queue's EXECUTE AS. */
record HandlerCall(ReaderContext context, Program.Instance instance) {
    /** Runs {@code lastStep} when nothing is left to do but the call. Returns what the handler returned. */
    @Nullable
    Object make(
            Handler handler,
            Receiving.Ready first,
            Function<BrokerConnection, @Nullable Object[]> argumentsOf,
            Runnable lastStep)
            throws Throwable {
        Dialogs dialogs = context.dialogs();
        var result = new AtomicReference<@Nullable Object>();
        dialogs.store().meters().add(Counter.HANDLER_CALLS, 1);
        TraceContext.Scope trace = dialogs.traceContext().enter(first.message().payload());
        try (trace;
                BrokerConnection connection = context.connections().get()) {
            @Nullable Object[] arguments = argumentsOf.apply(connection);
            String user = dialogs.store()
                    .catalog()
                    .queue(context.settings().queue())
                    .flatMap(LocalPermissions::executeAs)
                    .orElse(null);
            dialogs.permits().runAs(user, () -> {
                lastStep.run();
                long start = System.nanoTime();
                try {
                    result.set(
                            user == null
                                    ? instance.call(handler.method(), arguments)
                                    : instance.callAs(user, handler.method(), arguments));
                } finally {
                    dialogs.store().meters().called(first.side().queueId(), System.nanoTime() - start);
                }
            });
        }
        return result.get();
    }
}
