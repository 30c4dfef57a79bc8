package io.parley.engine.admin.browse;

import io.parley.engine.store.QueueSurvey;
import org.jspecify.annotations.Nullable;

/** Which of a queue's messages are wanted. What is null asks for nothing. */
public record QueueFilter(@Nullable String type, @Nullable State state) {
    public static final QueueFilter ALL = new QueueFilter(null, null);

    /** Where a message stands, apart from those before it in its dialog. */
    public enum State {
        WAITING,
        DELAYED,
        FAILING
    }

    boolean includes(QueueSurvey.Key message, long now) {
        State actual =
                message.attempts() > 0 ? State.FAILING : message.notBefore() > now ? State.DELAYED : State.WAITING;
        return (type == null || type.equals(message.type())) && (state == null || state == actual);
    }
}
