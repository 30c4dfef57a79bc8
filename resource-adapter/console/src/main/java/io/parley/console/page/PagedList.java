package io.parley.console.page;

import io.parley.engine.admin.browse.Page;
import java.util.List;

/** One page of a list that is at hand as a whole. */
public record PagedList<T>(List<T> items, Pager pager) {
    /** The parameter for the cursor of a table of groups, which shares its page with the list of their messages. */
    static final String GROUPS = "groups";

    private static final int GROUPS_TO_A_PAGE = 20;

    /** The groups that a request asks for. The path is the page's own. */
    static <T> PagedList<T> ofGroups(List<T> all, ListQuery query, String path) {
        return of(all, GROUPS_TO_A_PAGE, "group", query, path, GROUPS);
    }

    /** @param cursor the parameter that says which page it is; its links keep all others */
    static <T> PagedList<T> of(List<T> all, int size, String noun, ListQuery query, String path, String cursor) {
        Page<T> page = Page.byNumber(
                query.get(cursor),
                size,
                all.size(),
                (offset, max) -> all.stream().skip(offset).limit(max).toList());
        return new PagedList<>(page.items(), Pager.of(page, noun, query.without(cursor, path), cursor));
    }
}
