package io.parley.console.page;

import io.parley.console.text.Formats;
import io.parley.engine.admin.browse.Page;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * What stands below a list: its total, and the addresses of other pages. Those that lead nowhere are null.
 *
 * @param total such as {@code 1,200 messages}
 */
public record Pager(
        String total,
        @Nullable String first,
        @Nullable String previous,
        @Nullable String next,
        @Nullable String last) {
    /** The parameter of an address that holds a page's cursor. */
    public static final String CURSOR = "page";

    /** The address is that of the list's first page, with its filters. */
    public static Pager of(Page<?> page, String noun, String address) {
        return of(page, noun, address, CURSOR);
    }

    /** The same for a list whose cursor is in another parameter. */
    static Pager of(Page<?> page, String noun, String address, String parameter) {
        String start = address + (address.contains("?") ? "&" : "?") + parameter + "=";
        return new Pager(
                Formats.count(page.total(), noun),
                page.previous() == null ? null : address,
                link(start, page.previous()),
                link(start, page.next()),
                link(start, page.next() == null ? null : Page.LAST));
    }

    private static @Nullable String link(String start, @Nullable String cursor) {
        return cursor == null ? null : start + URLEncoder.encode(cursor, StandardCharsets.UTF_8);
    }
}
