package io.parley.engine.store.dispatch;

import io.parley.engine.model.Endpoint;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one range of the index of messages.
 *
 * @param entries of each side, its first message there that comes in order, and its first that is out of band
 * @param end the last message there, or {@code from} if there was none
 * @param full whether the limit ended it, so that more may follow
 * @param walked the work that it took: how many index entries were passed, dead ones too
 */
public record Page(Position from, List<Entry> entries, Position end, boolean full, long walked) {

    /** A message whose time has come, and its side unless that has gone. */
    public record Entry(
            UUID handle,
            long place,
            long due,
            long arrival,
            @Nullable Endpoint side) {

        public Entry of(@Nullable Endpoint found) {
            return new Entry(handle, place, due, arrival, found);
        }

        /** Empty if its side is closed or gone, or has to receive another message first. */
        public Optional<Hint> hint() {
            return side != null
                            && !side.isClosed()
                            && (place < 0 || place == side.counters().receive())
                    ? Optional.of(new Hint(side, place, due, arrival))
                    : Optional.empty();
        }
    }

    /** The latest arrival in it, which among timed messages need not be at its end. */
    long lastArrival() {
        return entries.stream().mapToLong(Entry::arrival).reduce(end.arrival(), Math::max);
    }

    /** Reads the index without locking or waiting. */
    public interface Source {

        /** A page from just after each position, of up to {@code max} messages that are due by {@code now}. */
        List<Page> readAhead(List<Position> positions, long now, int max);
    }
}
