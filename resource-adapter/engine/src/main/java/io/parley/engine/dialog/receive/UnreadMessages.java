package io.parley.engine.dialog.receive;

import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.sides.Sides;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Empties the queue of a locked side that will receive no more (END-1). The holder must settle what comes back. */
public final class UnreadMessages {
    /** How many messages are in memory at a time, where any number may have to be moved. */
    public static final int PAGE = 200;

    public static final String AT_END = "It was still unread when its dialog was ended.";
    public static final String AFTER_END = "It arrived after its side of the dialog had ended.";

    private UnreadMessages() {}

    /** Keeps what someone would miss as dead letters: application messages, and Errors other than the expiry. */
    public static StoredSide setAside(Operation op, StoredSide side, String reason) {
        var count = new AtomicInteger();
        StoredSide emptied = empty(op, side, message -> {
            Payload payload = message.payload();
            if (!Payload.isReserved(payload.type()) || (payload.isError() && payload.notBefore() == 0)) {
                DeadLetters.unread(op, side, message.envelope(), failure(op, side, message, reason));
                count.incrementAndGet();
            }
        });
        DeadLetters.log(op, op.serviceName(side), side, count.get(), reason);
        return emptied;
    }

    public static StoredSide discard(Operation op, StoredSide side) {
        return empty(op, side, message -> Bodies.release(op, message.payload()));
    }

    private static StoredSide empty(Operation op, StoredSide side, Consumer<StoredMessage> removed) {
        if (op.sides().holdings(side.handle()) == Sides.Holdings.NOTHING) {
            return side;
        }
        StoredSide emptied = side;
        Inbox inbox;
        do {
            inbox = op.messages().inbox(emptied, PAGE);
            inbox.all().forEach(removed);
            Expiry.forget(op, side, inbox.all());
            emptied = Inboxes.remove(op, emptied, inbox.all());
        } while (inbox.all().size() >= PAGE);
        return emptied;
    }

    /** Why a message is set aside, with what is known of its attempts. */
    static Failure failure(Operation op, StoredSide side, StoredMessage message, String reason) {
        Optional<FailureTable.Failing> earlier = message.attempts().recorded()
                ? op.storage().failures().find(side.handle(), message.place())
                : Optional.empty();
        return earlier.map(FailureTable.Failing::failure)
                .map(last -> new Failure(
                        last.attempts(), op.now(), reason + " Its last error: " + last.reason(), last.stackTrace()))
                .orElseGet(() -> Failure.because(reason, op.now()));
    }
}
