package io.parley.engine.dialog.change;

import io.parley.TransientBrokerException;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Service;
import java.util.List;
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

    /**
     * For a queue that no longer has a leased handler. The mark stays while a lease runs, or other work is in the way.
     * It stays in a caller's transaction too, which would keep all others out until its end.
     */
    public void unmarkIfIdle(String queue) {
        if (dialogs.store().transactions().exists()) {
            return;
        }
        Catalog known = dialogs.store().catalog();
        try {
            idOf(queue, known).filter(known::hasLeases).ifPresent(id -> dialogs.run(op -> unmarkIfIdle(op, id)));
        } catch (TransientBrokerException busy) {
            // A mark costs only time, and the next start tries again.
        }
    }

    /** Marks the queues to which changed services have taken their leased messages. */
    static Catalog follow(Operation op, List<Catalog.Change> changes, Catalog changed) {
        Catalog marked = changed;
        for (Catalog.Change change : changes) {
            if (change.before() != null && change.after() instanceof Service service) {
                int id = changed.id(service.queue().key());
                marked = op.storage().failures().hasLeases(id) ? marked.withLeases(id, true) : marked;
            }
        }
        return marked;
    }

    private void unmarkIfIdle(Operation op, int id) {
        if (op.storage().failures().hasLeases(id)) {
            return;
        }
        new Definitions(dialogs).change(catalog -> {
            op.locks().excludeOthers();
            return catalog.withLeases(id, op.storage().failures().hasLeases(id));
        });
    }

    private static Optional<Integer> idOf(String queue, Catalog catalog) {
        return catalog.queue(queue).map(found -> catalog.id(found.key()));
    }
}
