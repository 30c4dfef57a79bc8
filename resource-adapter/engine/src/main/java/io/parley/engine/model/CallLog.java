package io.parley.engine.model;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * When the handlers of a queue were lately called. A call that is permitted and not yet known to have been made stands
 * under the last time at which it may begin. So no call ever stands earlier than it was made.
 */
public final class CallLog {
    /** Beyond so many times, neighbours are counted under the later one. That costs a hundredth of the rate at most. */
    private static final int FINEST = 100;

    private final NavigableMap<Long, Integer> counts = new TreeMap<>();

    /** Reads what {@link #text} wrote. */
    public static CallLog parse(String text) {
        var log = new CallLog();
        text.lines()
                .map(line -> line.split(" ", -1))
                .forEach(pair -> log.add(Long.parseLong(pair[0]), Integer.parseInt(pair[1])));
        return log;
    }

    public String text() {
        return counts.entrySet().stream()
                .map(calls -> calls.getKey() + " " + calls.getValue())
                .collect(Collectors.joining("\n"));
    }

    public void add(long time, int count) {
        counts.merge(time, count, Integer::sum);
    }

    /** Takes one call away from under a time. Returns false if none stands there any more. */
    public boolean remove(long time) {
        boolean found = counts.containsKey(time);
        counts.computeIfPresent(time, (any, count) -> count == 1 ? null : count - 1);
        return found;
    }

    /** How many calls stand later than a time. */
    public long after(long time) {
        return counts.tailMap(time, false).values().stream()
                .mapToLong(count -> count)
                .sum();
    }

    /** The first time from now on at which fewer than {@code most} calls lie within the window before it, or later. */
    public long nextRoom(int most, long window, long now) {
        long later = 0;
        for (Map.Entry<Long, Integer> calls : counts.descendingMap().entrySet()) {
            later += calls.getValue();
            if (later >= most) {
                return Math.max(now, calls.getKey() + window);
            }
        }
        return now;
    }

    /** Forgets the calls that have left the window, and keeps the rest short. */
    public void trim(long window, long now) {
        counts.headMap(now - window, true).clear();
        if (counts.size() > FINEST) {
            long step = window / FINEST;
            for (long time : List.copyOf(counts.headMap(now, false).keySet())) {
                long last = Objects.requireNonNull(counts.floorKey(Math.min(now, (time / step + 1) * step - 1)));
                if (last != time) {
                    add(last, Objects.requireNonNull(counts.remove(time)));
                }
            }
        }
    }
}
