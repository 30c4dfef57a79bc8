package io.parley.engine.admin.browse;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.browse.QueueIndex;
import org.jspecify.annotations.Nullable;

/** Which of a queue's messages are wanted. What is null asks for nothing. */
public record QueueFilter(@Nullable String type, @Nullable State state) {
    public static final QueueFilter ALL = new QueueFilter(null, null);

    /** Where a message stands, apart from those before it in its dialog. */
    public enum State {
        WAITING,
        DELAYED,
        BEING_HANDLED,
        FAILING
    }

    boolean includes(QueueIndex.Outline message, long now) {
        return (type == null || type.equals(message.type())) && (state == null || state == stateOf(message, now));
    }

    private static State stateOf(QueueIndex.Outline message, long now) {
        StoredMessage.Attempts attempts = message.attempts();
        if (message.leased()) {
            return attempts.heldUntil() > now ? State.BEING_HANDLED : State.WAITING;
        }
        if (attempts.recorded() || attempts.failed() > 0) {
            return State.FAILING;
        }
        return Math.max(attempts.heldUntil(), message.notBefore()) > now ? State.DELAYED : State.WAITING;
    }
}
