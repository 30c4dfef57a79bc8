package io.parley.engine.store.dispatch;

/**
 * A place in the index of messages. Each priority of a queue has two ranges there: the messages that were due at once,
 * in order of arrival, and the timed ones, in order of their time.
 *
 * @param due 0 in the first of those ranges
 */
public record Position(int queueId, int priority, long due, long arrival) {

    /** The earliest time that counts as timed. */
    public static final long FIRST_TIMED = 1;

    public static Position startOf(int queueId, int priority, boolean timed) {
        return new Position(queueId, priority, timed ? FIRST_TIMED : 0, 0);
    }

    public boolean isTimed() {
        return due > 0;
    }

    public Position at(long laterDue, long laterArrival) {
        return new Position(queueId, priority, laterDue, laterArrival);
    }

    /** For two in one range. */
    public boolean isBefore(Position other) {
        return due != other.due ? due < other.due : arrival < other.arrival;
    }
}
