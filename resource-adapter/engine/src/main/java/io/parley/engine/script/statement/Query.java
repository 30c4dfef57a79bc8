package io.parley.engine.script.statement;

import io.parley.engine.model.definition.QueueName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SELECT. Sources after the first are joined to it. */
public record Query(
        boolean distinct,
        @Nullable Expression top,
        List<Item> items,
        List<Source> sources,
        @Nullable Expression where,
        List<SortKey> order) {

    /**
     * An entry of the select list.
     *
     * @param value null for {@code *}, whose {@code name} is then the source that it is limited to, if any
     * @param variable where the value goes, instead of into a result
     */
    public record Item(
            @Nullable Expression value,
            @Nullable String name,
            @Nullable String variable) {}

    /**
     * A view, a queue or a table variable.
     *
     * @param outer whether it is joined by LEFT JOIN
     */
    public record Source(
            QueueName name,
            String alias,
            boolean outer,
            @Nullable Expression on) {}

    /** An entry of ORDER BY. */
    public record SortKey(Expression value, boolean descending) {}
}
