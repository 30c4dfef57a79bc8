package io.parley.engine.admin.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.model.Handles;
import io.parley.engine.store.browse.BrowseTables;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PageCollectorTest {
    private int rowsRead;

    @Test
    void aListReadsNoFurtherThanItsReachAndSaysSo() {
        FilteredPage<Long> part = evens(1_000_000, 30, Page.LAST);

        assertThat(rowsRead).isEqualTo(30);
        assertThat(part.complete()).isFalse();
        assertThat(part.examined()).isEqualTo(30);
        assertThat(part.page().total()).isEqualTo(15);
        assertThat(part.page().items()).containsExactly(26L, 28L, 30L);
    }

    @Test
    void aWholeListIsPagedBothWaysAcrossBatches() {
        FilteredPage<Long> last = evens(40, Paging.ALL, Page.LAST);
        Page<Long> before = evens(40, Paging.ALL, last.page().previous()).page();

        assertThat(last.complete()).isTrue();
        assertThat(before.total()).isEqualTo(20);
        assertThat(before.items()).containsExactly(30L, 32L, 34L);
        assertThat(evens(40, Paging.ALL, before.next()).page()).isEqualTo(last.page());
        assertThatThrownBy(() -> evens(40, Paging.ALL, "after.x")).hasMessageContaining("not a place in this list");
    }

    private FilteredPage<Long> evens(long rows, long reach, String cursor) {
        var walk = new RowWalk<Long>(10, reach, last -> {
            List<Long> batch = LongStream.rangeClosed(last == null ? 1 : last + 1, rows)
                    .limit(10)
                    .boxed()
                    .toList();
            rowsRead += batch.size();
            return batch;
        });
        var collector = new PageCollector<Long>(
                row -> new BrowseTables.Key(Handles.FIRST, row),
                matches -> walk.forEach(row -> {
                    if (row % 2 == 0) {
                        matches.accept(row);
                    }
                }));
        return walk.result(collector.page(cursor, 3));
    }
}
