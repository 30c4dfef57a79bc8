package io.parley.engine.store.dispatch;

import io.parley.engine.model.definition.BrokerPriority;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far each range of one queue's index has been read. */
final class Cursors {

    private static final int RANGES = 2 * BrokerPriority.HIGHEST_LEVEL;
    private static final long UNREAD = 0;
    private static final long READ_TO_THE_END = Long.MAX_VALUE;

    /** The positions that a read starts from, and how many changes the cursors had seen by then. */
    record Read(List<Position> from, long change) {}

    private static final class Range {
        final Position start;
        Position at;
        Position farthest;

        /** A hint that arrived no later than this need not wait for more of the range to be read. */
        long knownUntil = UNREAD;

        long reopenedAt;

        Range(Position start) {
            this.start = start;
            this.at = start;
            this.farthest = start;
        }
    }

    /** The most urgent first. */
    private final List<Range> ranges = new ArrayList<>(RANGES);

    private long changes;
    private long rewoundAt;
    private long walkedAgain;
    private long nanosAgain;

    Cursors(int queueId) {
        for (int priority = BrokerPriority.HIGHEST_LEVEL; priority > 0; priority--) {
            ranges.add(new Range(Position.startOf(queueId, priority, false)));
            ranges.add(new Range(Position.startOf(queueId, priority, true)));
        }
    }

    /** The ranges whose unread part may hold a message to try before this one, or at all; null if none does. */
    @Nullable
    Read unreadBefore(@Nullable Hint hint) {
        return hint == null ? unreadBefore(0, 0) : unreadBefore(hint.priority(), hint.arrival());
    }

    /** The same, but only those of a higher priority. */
    @Nullable
    Read unreadAbove(@Nullable Hint hint) {
        return unreadBefore(hint == null ? 0 : hint.priority(), 0);
    }

    private @Nullable Read unreadBefore(int priority, long arrival) {
        List<Position> unread = new ArrayList<>();
        for (Range range : ranges) {
            int level = range.start.priority();
            if (level >= priority && range.knownUntil < (level == priority ? arrival : READ_TO_THE_END)) {
                unread.add(range.at);
            }
        }
        return unread.isEmpty() ? null : new Read(unread, changes);
    }

    /** Moves past pages that took this long to read, unless the cursors have been moved meanwhile. */
    void advance(Read read, List<IndexPage> pages, long nanos) {
        long before = walkedAgain;
        pages.forEach(page -> advance(read, page));
        nanosAgain += walkedAgain > before ? nanos : 0;
    }

    private void advance(Read read, IndexPage page) {
        Range range = rangeOf(page.from());
        if (read.change < rewoundAt || !range.at.equals(page.from())) {
            return;
        }
        if (range.at.equals(range.start) || range.at.isBefore(range.farthest)) {
            walkedAgain += page.walked();
        }
        range.at = page.end();
        range.farthest = range.farthest.isBefore(page.end()) ? page.end() : range.farthest;
        range.knownUntil = page.full() || read.change < range.reopenedAt ? page.lastArrival() : READ_TO_THE_END;
    }

    /** Any range may have grown at its end. */
    void reopen() {
        ranges.forEach(this::reopen);
    }

    /** Time has passed, so more timed messages may be due. */
    void reopenTimed() {
        ranges.stream().filter(range -> range.start.isTimed()).forEach(this::reopen);
    }

    /** What follows this position has no hint, and must be read. */
    void returnTo(Position position) {
        Range range = rangeOf(position);
        range.at = position.isBefore(range.at) ? position : range.at;
        reopen(range);
    }

    /** A message has been filed at this timed position. If that lies ahead, a poll reopens its range in time. */
    void filed(Position position) {
        if (!rangeOf(position).at.isBefore(position)) {
            returnTo(position);
        }
    }

    void rewind() {
        rewoundAt = ++changes;
        walkedAgain = 0;
        nanosAgain = 0;
        for (Range range : ranges) {
            range.at = range.start;
            range.knownUntil = UNREAD;
        }
    }

    /** How many index entries have been read a second time since the last rewind. */
    long walkedAgain() {
        return walkedAgain;
    }

    /** How long that has taken. */
    long nanosAgain() {
        return nanosAgain;
    }

    private void reopen(Range range) {
        range.reopenedAt = ++changes;
        range.knownUntil = range.at.isTimed() ? UNREAD : range.at.arrival();
    }

    private Range rangeOf(Position position) {
        return ranges.get(2 * (BrokerPriority.HIGHEST_LEVEL - position.priority()) + (position.isTimed() ? 1 : 0));
    }
}
