package io.parley.engine.admin.browse;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.BrowseTables;
import io.parley.engine.store.watch.SideSurvey;
import io.parley.engine.store.watch.SideSurvey.Sender;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * The transmission queue.
 *
 * @param groups all that were met, whatever the filter; the largest first
 * @param messages dialog by dialog. What it has examined are dialogs
 * @param undelivered how many messages never reached a queue, and are dead letters
 */
public record Transmissions(List<Group> groups, Sifted<Unsent> messages, long undelivered) {
    /** Whose messages wait, for whom, and why. */
    public record Way(String from, String to, String cause) {}

    /** The messages that wait in one way. */
    public record Group(Way way, long dialogs, long messages, long oldestEnqueuedAt) {
        Group plus(Group other) {
            return new Group(
                    way,
                    dialogs + other.dialogs,
                    messages + other.messages,
                    Math.min(oldestEnqueuedAt, other.oldestEnqueuedAt));
        }
    }

    /** One of them. */
    public record Unsent(Way way, BrowsedMessage message) {}

    private record Entry(Way way, BrowseTables.Key key) {}

    static Transmissions read(Operation op, Predicate<Way> filter, Paging paging) {
        var walk = new Walk<Sender>(
                SideSurvey.PAGE,
                paging.reach(),
                last -> op.storage().sideSurvey().sendersAfter(last == null ? Handles.FIRST : last.handle()));
        Catalog catalog = op.catalog();
        Map<Way, Group> groups = new HashMap<>();
        Page<Entry> page = new Sieve<Entry>(Entry::key, entries -> {
                    groups.clear();
                    walk.forEach(side -> {
                        if (side.first() == side.end()) {
                            return;
                        }
                        String from = catalog.find(side.serviceId(), Service.class)
                                .map(Service::name)
                                .orElse("");
                        var way = new Way(from, side.farService(), side.status());
                        groups.merge(
                                way,
                                new Group(way, 1, side.end() - side.first(), side.oldestEnqueuedAt()),
                                Group::plus);
                        if (filter.test(way)) {
                            LongStream.range(side.first(), side.end())
                                    .forEach(number -> entries.accept(
                                            new Entry(way, new BrowseTables.Key(side.handle(), number))));
                        }
                    });
                })
                .page(paging.cursor(), paging.size());
        return new Transmissions(
                groups.values().stream()
                        .sorted(Comparator.comparingLong(Group::messages)
                                .reversed()
                                .thenComparingLong(Group::oldestEnqueuedAt))
                        .toList(),
                walk.result(page.map(entry -> new BrowsedMessages(op)
                        .at(new MessageLocation(MessageArea.TRANSMISSION, entry.key.handle(), entry.key.number()))
                        .map(message -> new Unsent(entry.way, message)))),
                op.storage().browsing().undelivered());
    }
}
