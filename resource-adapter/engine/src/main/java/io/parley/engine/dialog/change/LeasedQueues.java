package io.parley.engine.dialog.change;

import io.parley.TransientBrokerException;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.definition.Catalog;
import java.util.Optional;

/**
 * Marks in the definitions the queues that have a leased handler in any server. Receivers in all servers then look for
 * leases there, since each of their statements compares the version of the definitions.
 */
public record LeasedQueues(Dialogs dialogs) {
    /** It runs no statement if the queue is marked already, or is not there. */
    public void mark(String queue) {
        Catalog known = dialogs.store().catalog();
        if (idOf(queue, known).filter(id -> !known.hasLeases(id)).isPresent()) {
            new Definitions(dialogs)
                    .change(catalog -> idOf(queue, catalog)
                            .map(id -> catalog.withLeases(id, true))
                            .orElse(catalog));
        }
    }

    /** For a queue that no longer has a leased handler. The mark stays while a lease runs, or other work is in the way. */
    public void unmarkIfIdle(String queue) {
        Catalog known = dialogs.store().catalog();
        try {
            idOf(queue, known).filter(known::hasLeases).ifPresent(id -> dialogs.run(op -> unmarkIfIdle(op, id)));
        } catch (TransientBrokerException busy) {
            // A mark costs only time, and the next start tries again.
        }
    }

    private void unmarkIfIdle(Operation op, int id) {
        new Definitions(dialogs).change(catalog -> {
            op.locks().excludeOthers();
            return catalog.withLeases(id, op.storage().failures().hasLeases(id));
        });
    }

    private static Optional<Integer> idOf(String queue, Catalog catalog) {
        return catalog.queue(queue).map(found -> catalog.id(found.key()));
    }
}
