package io.parley.console.page;

import io.parley.console.security.Problem;
import io.parley.console.text.Formats;
import io.parley.console.text.Links;
import io.parley.engine.admin.browse.FilteredPage;
import io.parley.engine.admin.browse.Paging;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of a list's address. One that is empty counts as missing, as a form's "all" sends it. */
public record ListQuery(UriInfo uri) {
    static final String ALL = "all";
    static final int PAGE_SIZE = 50;

    /**
     * What stands below a list that may not have been read to its end.
     *
     * @param all the address that reads it all; null if this has
     */
    public record Footer(Pager pager, @Nullable String all) {
        Footer saying(String total) {
            return new Footer(
                    new Pager(total, pager.first(), pager.previous(), pager.next(), all == null ? pager.last() : null),
                    all);
        }
    }

    public @Nullable String get(String name) {
        String value = uri.getQueryParameters().getFirst(name);
        return value == null || value.isEmpty() ? null : value;
    }

    /** The values of a parameter that may come several times, or hold several with commas between. */
    public List<String> all(String name) {
        return uri.getQueryParameters().getOrDefault(name, List.of()).stream()
                .flatMap(values -> Stream.of(values.split(",", -1)))
                .filter(value -> !value.isEmpty())
                .toList();
    }

    public static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Stream.of(type.getEnumConstants())
                .filter(known -> known.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Problem.Raised(
                        400, "'" + name + "' is not one of " + List.of(type.getEnumConstants()) + "."));
    }

    /** Whether the list is to be read to its end, however long that takes. */
    public boolean readsAll() {
        return get(ALL) != null;
    }

    Paging paging(long reach) {
        return new Paging(get(Pager.CURSOR), PAGE_SIZE, readsAll() ? Paging.ALL : reach);
    }

    /** A path with the same filters, and no cursor. */
    public String address(String path) {
        return without(Pager.CURSOR, path);
    }

    /** A path with all parameters but one. */
    String without(String name, String path) {
        return Links.to(
                path,
                uri.getQueryParameters().entrySet().stream()
                        .filter(parameter -> !parameter.getKey().equals(name))
                        .flatMap(parameter -> parameter.getValue().stream()
                                .filter(value -> !value.isEmpty())
                                .flatMap(value -> Stream.of(parameter.getKey(), value)))
                        .toArray());
    }

    /** @param examined the noun for the rows that were looked at */
    Footer footer(FilteredPage<?> list, String noun, String examined, String path) {
        String address = address(path);
        Pager pager = Pager.of(list.page(), noun, address);
        if (list.complete()) {
            return new Footer(pager, null);
        }
        String total = examined.equals(noun) && list.page().total() == list.examined()
                ? "The first " + pager.total()
                : pager.total() + " among the first " + Formats.count(list.examined(), examined);
        return new Footer(pager, address + (address.contains("?") ? "&" : "?") + ALL + "=true").saying(total);
    }
}
