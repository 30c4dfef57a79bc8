package io.parley.engine.activation;

import io.parley.BrokerConnection;
import io.parley.engine.activation.binding.Handlers;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.change.LeasedQueues;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** What all readers of one service program work with. */
record ReaderContext(
        Dialogs dialogs,
        WithheldGroups withheld,
        LeasedGroups leasedGroups,
        LeaseKeeper leaseKeeper,
        IntFunction<RateLimit> rateLimits,
        Supplier<BrokerConnection> connections,
        ReaderSettings settings,
        Program program,
        Handlers handlers) {

    /** The queue, if it is there, on and activated, and the database is not held as a copy. */
    Optional<Queue> queue(Catalog catalog) {
        return catalog.queue(settings.queue()).filter(queue -> {
            Queue.Activation activation = queue.activation();
            return queue.enabled()
                    && dialogs.copyDetector().hold().isEmpty()
                    && (activation == null || activation.enabled())
                    && cap(queue).orElse(1) > 0;
        });
    }

    /** Call it outside a transaction. The queue may have been made anew, or unmarked by another program. */
    void markQueueIfLeased() {
        if (!handlers.leasedMethods().isEmpty()) {
            new LeasedQueues(dialogs).mark(settings.queue());
        }
    }

    /** MAX_QUEUE_READERS, which holds across programs and servers. */
    static OptionalInt cap(Queue queue) {
        Queue.Activation activation = queue.activation();
        Integer cap = activation == null ? null : activation.maxReaders();
        return cap == null ? OptionalInt.empty() : OptionalInt.of(cap);
    }
}
