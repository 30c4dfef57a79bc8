package io.parley.engine.dialog;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.Endpoints;
import io.parley.engine.store.RetainedTable;
import java.util.List;

/** The copies that a queue with RETENTION = ON keeps until the side ends (RET-1). */
final class Retention {
    private Retention() {}

    static void keepSent(Operation op, Endpoint side, List<Envelope> envelopes) {
        if (isOn(op, side)) {
            for (Envelope sent : envelopes) {
                var copy = new Envelope(sent.sequence(), sent.enqueuedAt(), Bodies.copy(op, sent.payload()));
                keep(op, side, true, copy);
            }
        }
    }

    /** Keeps the messages, or else lets go of their bodies. */
    static void received(Operation op, Endpoint side, List<StoredMessage> messages) {
        boolean on = isOn(op, side);
        for (StoredMessage message : messages) {
            if (on) {
                keep(op, side, false, message.envelope());
            } else {
                Bodies.release(op, message.payload());
            }
        }
    }

    /** Whatever the queue says now, since it may have been turned off. */
    static void delete(Operation op, Endpoint side) {
        if (op.endpoints().holdings(side.handle()) != Endpoints.Holdings.COPIES) {
            return;
        }
        var table = op.storage().retained();
        List<RetainedTable.Retained> page;
        do {
            page = table.of(side.handle(), Leftovers.PAGE);
            for (RetainedTable.Retained copy : page) {
                table.delete(copy);
                Bodies.release(op, copy.envelope().payload());
            }
        } while (page.size() == Leftovers.PAGE);
    }

    private static void keep(Operation op, Endpoint side, boolean sent, Envelope envelope) {
        op.storage()
                .retained()
                .insert(new RetainedTable.Retained(side.handle(), op.messages().nextArrival(), sent, envelope));
    }

    static boolean isOn(Operation op, Endpoint side) {
        return op.queueOf(side).map(Queue::retention).orElse(false);
    }
}
