package io.parley.engine.dialog;

import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.ReplyQueues;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * How a kind of dialog departs from a plain one, which applications begin, read and end. The defaults are the plain
 * one's. A method that is given no {@link Operation} runs no statement.
 */
public interface DialogKind {
    DialogKind PLAIN = handle -> true;

    /** What can become of a side without any message telling of it. */
    enum Event {
        /** It is locked and stored, and its last message has left the transmission queue. */
        TRANSMITTED,
        /** Its peer in another broker has finished without an EndDialog. It is not locked. */
        PEER_FINISHED,
        /** It has been closed or removed, and its group is still locked. */
        LEFT_GROUP
    }

    /** Whether a dialog is of this kind. Either handle tells, in every broker. */
    boolean includes(UUID handle);

    // Who runs the dialog

    /** Throws if applications may not use this verb on the dialog. */
    default void allow(UUID handle, String verb) {}

    /** Whether a side is on a queue of the broker's own, so that no application gets its timers and Errors. */
    default boolean isReadByBroker(StoredSide side) {
        return ReplyQueues.include(side.queueId());
    }

    /** Begins a dialog in a group of its own. */
    default StoredSide begin(Operation op, String fromService, String toService, String contract) {
        return Beginning.begin(op, Beginning.Request.of(fromService, toService, contract, new Beginning.NewGroup()));
    }

    // How one dialog follows another

    /** Whether the broker, unnoticed, follows a dialog that has ended or failed with another, once it is consumed. */
    default boolean isReplaceable() {
        return false;
    }

    /** What keeps a side's messages in the transmission queue, wherever they are going. */
    default Optional<Destination> hold(Operation op, StoredSide side) {
        return Optional.empty();
    }

    /** Gives a local destination what was held for it. The caller stores the side that comes back. */
    default StoredSide release(Operation op, StoredSide side, Destination direct, List<Envelope> held) {
        return MessageRouter.deliver(op, side, direct, held);
    }

    /** Tells of an event, in the transaction that brings it about. */
    default void after(Operation op, StoredSide side, Event event) {}

    // How a side is consumed

    /** What a side finds in its queue when its peer has ended. */
    default Payload endDialog(StoredSide side) {
        return Payload.END_DIALOG;
    }

    /** What an application can receive now from a claimed side. The broker's own messages are dealt with here. */
    default List<StoredMessage> ready(Operation op, Inbox inbox, Inbox.ErrorOrder order, int max) {
        return inbox.ready(op.now(), order, max);
    }

    /** Whether a message is the broker's own, which no application gets, and at which the broker ends the side. */
    default boolean isEndedBy(StoredSide side, Payload message) {
        return false;
    }

    /** Whether a side has only ever one message and no peer, so that it goes with that message. */
    default boolean goesWithItsMessage(StoredSide side) {
        return false;
    }

    /** Messages have left any other side, which has been settled. */
    default void consumed(Operation op, StoredSide side, List<StoredMessage> messages) {}
}
