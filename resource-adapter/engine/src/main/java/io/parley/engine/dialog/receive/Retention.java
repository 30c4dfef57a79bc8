package io.parley.engine.dialog.receive;

import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.messages.RetainedTable;
import io.parley.engine.store.sides.Sides;
import java.util.List;

/** The copies that a queue with RETENTION = ON keeps until the side ends (RET-1). */
public final class Retention {
    private Retention() {}

    public static void keepSent(Operation op, StoredSide side, List<Envelope> envelopes) {
        if (isOn(op, side)) {
            for (Envelope sent : envelopes) {
                var copy = new Envelope(sent.sequence(), sent.enqueuedAt(), Bodies.copy(op, sent.payload()));
                keep(op, side, true, copy);
            }
        }
    }

    /** Keeps the messages, or else lets go of their bodies. */
    static void received(Operation op, StoredSide side, List<StoredMessage> messages) {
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
    public static void delete(Operation op, StoredSide side) {
        if (op.sides().holdings(side.handle()) != Sides.Holdings.COPIES) {
            return;
        }
        var table = op.storage().retained();
        List<RetainedTable.Retained> page;
        do {
            page = table.of(side.handle(), UnreadMessages.PAGE);
            for (RetainedTable.Retained copy : page) {
                table.delete(copy);
                Bodies.release(op, copy.envelope().payload());
            }
        } while (page.size() == UnreadMessages.PAGE);
    }

    private static void keep(Operation op, StoredSide side, boolean sent, Envelope envelope) {
        op.storage()
                .retained()
                .insert(new RetainedTable.Retained(side.handle(), op.messages().nextArrival(), sent, envelope));
    }

    public static boolean isOn(Operation op, StoredSide side) {
        return op.queueOf(side).map(Queue::retention).orElse(false);
    }
}
