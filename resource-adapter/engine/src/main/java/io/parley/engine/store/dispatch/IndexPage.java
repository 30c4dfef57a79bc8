package io.parley.engine.store.dispatch;

import io.parley.engine.model.StoredSide;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one range of the index of messages.
 *
 * @param entries of each side, its first message there that comes in order, and its first that is out of band
 * @param end the last message there, or {@code from} if there was none
 * @param full whether the limit ended it, so that more may follow
 * @param walked the work that it took: how many index entries were passed, dead ones too
 */
public record IndexPage(Position from, List<Entry> entries, Position end, boolean full, long walked) {

    /** A message whose time has come, and its side unless that has gone. */
    public record Entry(
            UUID handle,
            long place,
            long due,
            long arrival,
            @Nullable StoredSide side) {

        public static final Comparator<Entry> IN_INDEX =
                Comparator.comparingLong(Entry::due).thenComparingLong(Entry::arrival);

        public Entry of(@Nullable StoredSide found) {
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

    private record Line(UUID handle, boolean inOrder) {}

    /**
     * The page of up to {@code max} messages that a read has found.
     *
     * @param complete gives the entry to keep for one that is the first of its side, or none
     */
    public static IndexPage of(Position from, List<Entry> found, int max, Function<Entry, Stream<Entry>> complete) {
        Map<Line, Entry> firsts = new HashMap<>();
        for (Entry entry : found) {
            firsts.merge(
                    new Line(entry.handle, entry.place >= 0),
                    entry,
                    (one, other) -> (one.place >= 0 ? other.place < one.place : Entry.IN_INDEX.compare(other, one) < 0)
                            ? other
                            : one);
        }
        Position end = found.stream()
                .max(Entry.IN_INDEX)
                .map(last -> from.at(last.due, last.arrival))
                .orElse(from);
        return new IndexPage(
                from, firsts.values().stream().flatMap(complete).toList(), end, found.size() == max, found.size());
    }

    /** The latest arrival in it, which among timed messages need not be at its end. */
    long lastArrival() {
        return entries.stream().mapToLong(Entry::arrival).reduce(end.arrival(), Math::max);
    }

    /** Reads the index without locking or waiting. */
    public interface Source {

        /** A page from just after each position, of up to {@code max} messages that are due by {@code now}. */
        List<IndexPage> readAhead(List<Position> positions, long now, int max);
    }
}
