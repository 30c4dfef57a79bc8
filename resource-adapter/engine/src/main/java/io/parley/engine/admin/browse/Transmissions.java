package io.parley.engine.admin.browse;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.watch.SideSurvey;
import io.parley.engine.store.watch.SideSurvey.Sender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The transmission queue.
 *
 * @param groups all that were met, whatever the filter; the largest first
 * @param messages dialog by dialog. What it has examined are dialogs
 * @param undelivered how many messages never reached a queue, and are dead letters
 */
public record Transmissions(List<Group> groups, FilteredPage<Unsent> messages, long undelivered) {
    /** Whose messages wait, for whom, and why. */
    public record Heading(String from, String to, String cause) {}

    /** The messages that wait under one heading. */
    public record Group(Heading heading, long dialogs, long messages, long oldestEnqueuedAt) {
        Group plus(Group other) {
            return new Group(
                    heading,
                    dialogs + other.dialogs,
                    messages + other.messages,
                    Math.min(oldestEnqueuedAt, other.oldestEnqueuedAt));
        }
    }

    /** One of them. */
    public record Unsent(Heading heading, BrowsedMessage message) {}

    private record Entry(Heading heading, BrowseTables.Key key) {}

    /** One side's messages, from the number {@code first} to just before {@code end}. */
    private record Range(Heading heading, UUID handle, long first, long end) {
        /** Those beyond a key, the nearest first. */
        Stream<Entry> beyond(BrowseTables.@Nullable Key key, boolean backwards) {
            long nearest = backwards ? end - 1 : first;
            if (key != null && key.handle().equals(handle)) {
                nearest = backwards ? Math.min(nearest, key.number() - 1) : Math.max(nearest, key.number() + 1);
            } else if (key != null && (BrowseTables.Key.ORDER.compare(keyOf(first), key) > 0) == backwards) {
                return Stream.empty();
            }
            return LongStream.iterate(
                            nearest, number -> number >= first && number < end, number -> number + (backwards ? -1 : 1))
                    .mapToObj(number -> new Entry(heading, keyOf(number)));
        }

        private BrowseTables.Key keyOf(long number) {
            return new BrowseTables.Key(handle, number);
        }
    }

    static Transmissions read(Operation op, Predicate<Heading> filter, Paging paging) {
        var walk = new RowWalk<Sender>(
                SideSurvey.PAGE,
                paging.reach(),
                last -> op.storage().sideSurvey().sendersAfter(last == null ? Handles.FIRST : last.handle()));
        Catalog catalog = op.catalog();
        Map<Heading, Group> groups = new HashMap<>();
        List<Range> ranges = new ArrayList<>();
        walk.forEach(side -> {
            if (side.first() == side.end()) {
                return;
            }
            String from = catalog.find(side.serviceId(), Service.class)
                    .map(Service::name)
                    .orElse("");
            var own = new Group(
                    new Heading(from, side.farService(), side.status()),
                    1,
                    side.end() - side.first(),
                    side.oldestEnqueuedAt());
            Heading heading = groups.merge(own.heading, own, Group::plus).heading;
            if (filter.test(heading)) {
                ranges.add(new Range(heading, side.handle(), side.first(), side.end()));
            }
        });
        Page<Entry> page = page(ranges, paging);
        return new Transmissions(
                groups.values().stream()
                        .sorted(Comparator.comparingLong(Group::messages)
                                .reversed()
                                .thenComparingLong(Group::oldestEnqueuedAt))
                        .toList(),
                walk.result(page.map(entry -> new BrowsedMessages(op)
                        .at(new MessageLocation(MessageArea.TRANSMISSION, entry.key.handle(), entry.key.number()))
                        .map(message -> new Unsent(entry.heading, message)))),
                op.storage().browsing().undelivered());
    }

    /** A side's messages have consecutive numbers, so only those of the page are made. */
    private static Page<Entry> page(List<Range> ranges, Paging paging) {
        long total = ranges.stream().mapToLong(range -> range.end - range.first).sum();
        return PageCollector.pageOf(
                paging.cursor(),
                paging.size(),
                total,
                Entry::key,
                (key, backwards, max) -> IntStream.range(0, ranges.size())
                        .mapToObj(index -> ranges.get(backwards ? ranges.size() - 1 - index : index))
                        .flatMap(range -> range.beyond(key, backwards))
                        .limit(max)
                        .toList());
    }
}
