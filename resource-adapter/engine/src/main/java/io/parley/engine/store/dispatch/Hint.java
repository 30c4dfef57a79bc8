package io.parley.engine.store.dispatch;

import io.parley.engine.model.StoredSide;
import java.util.UUID;

/**
 * A message that a side seemed able to receive next.
 *
 * @param side as it was seen, and not closed then
 * @param due the time that the message is filed under
 */
public record Hint(StoredSide side, long place, long due, long arrival) implements Comparable<Hint> {

    public UUID handle() {
        return side.handle();
    }

    public UUID groupId() {
        return side.group().id();
    }

    public int priority() {
        return side.terms().priority();
    }

    /** The highest priority first, and within one the oldest message (RCV-2). */
    @Override
    public int compareTo(Hint other) {
        if (priority() != other.priority()) {
            return Integer.compare(other.priority(), priority());
        }
        return arrival != other.arrival ? Long.compare(arrival, other.arrival) : handle().compareTo(other.handle());
    }

    /** Where to read on from, to come to this message. */
    Position justBefore() {
        return new Position(side.queueId(), priority(), due, arrival - 1);
    }
}
