package io.parley.console.page;

import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A page of definitions, such as queues or schedules, of those whose names hold a text.
 *
 * @param text empty for all
 * @param isLong whether there are enough to need a filter
 * @param settings the page's other parameters, which a filter keeps
 */
public record NamedList<T>(
        List<T> items,
        String noun,
        String text,
        boolean isLong,
        String path,
        Map<String, String> settings,
        Pager pager) {
    private static final String TEXT = "text";
    private static final int SHORT = 10;
    private static final int PAGE_SIZE = 200;

    /** The part of a list that a request asks for. The path is the page's own. */
    static <T> NamedList<T> of(List<T> all, Function<T, String> nameOf, String noun, String path, UriInfo uri) {
        var query = new ListQuery(uri);
        String text = Objects.requireNonNullElse(query.get(TEXT), "").strip();
        String wanted = text.toLowerCase(Locale.ROOT);
        List<T> matching = all.stream()
                .filter(item -> nameOf.apply(item).toLowerCase(Locale.ROOT).contains(wanted))
                .toList();
        PagedList<T> page = PagedList.of(matching, PAGE_SIZE, noun, query, path, Pager.CURSOR);
        Map<String, String> settings = new TreeMap<>();
        uri.getQueryParameters().forEach((name, values) -> settings.put(name, values.get(0)));
        settings.keySet().removeAll(Set.of(TEXT, Pager.CURSOR));
        return new NamedList<>(
                page.items(), noun, text, all.size() > SHORT || !text.isEmpty(), path, settings, page.pager());
    }

    /** The same page, with what is worked out only for the items on it. */
    <U> NamedList<U> map(Function<T, U> row) {
        return new NamedList<>(items.stream().map(row).toList(), noun, text, isLong, path, settings, pager);
    }

    /** What to say of an empty list, given the words for one without a filter. */
    public String whenEmpty(String unfiltered) {
        return text.isEmpty() ? unfiltered : "No " + noun + " has this text in its name.";
    }
}
