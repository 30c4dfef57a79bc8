package io.parley.engine.admin.browse;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Goes through rows in the order of their key, a batch at a time, until it has read enough or all. */
final class RowWalk<R> {
    private final int batch;
    private final long reach;
    private final Function<@Nullable R, List<R>> after;
    private long examined;
    private boolean complete;

    /** @param after gives the batch that follows a row, or the first for null. A shorter one is the last */
    RowWalk(int batch, long reach, Function<@Nullable R, List<R>> after) {
        this.batch = batch;
        this.reach = reach;
        this.after = after;
    }

    void forEach(Consumer<R> action) {
        examined = 0;
        complete = false;
        R last = null;
        while (!complete && examined < reach) {
            List<R> rows = after.apply(last);
            rows.forEach(action);
            examined += rows.size();
            complete = rows.size() < batch;
            last = complete ? null : rows.get(batch - 1);
        }
    }

    /** Whether the last walk came to the end. */
    boolean isComplete() {
        return complete;
    }

    /** What the last walk has given. */
    <T> FilteredPage<T> result(Page<T> page) {
        return new FilteredPage<>(page, examined, complete);
    }
}
