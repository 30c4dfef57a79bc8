package io.parley.engine.admin.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class PageTest {
    private final NavigableSet<Integer> list = new TreeSet<>(List.of(1, 2, 3, 4, 5));

    @Test
    void keysLeadBothWays() {
        Page<Integer> first = byKey(null);
        Page<Integer> second = byKey(first.next());
        Page<Integer> third = byKey(second.next());

        assertThat(first).isEqualTo(new Page<>(List.of(1, 2), 5, null, "after.2"));
        assertThat(third).isEqualTo(new Page<>(List.of(5), 5, "before.5", null));
        assertThat(byKey(third.previous())).isEqualTo(second);
        assertThat(byKey(second.previous())).isEqualTo(first);
        assertThat(byKey(Page.LAST)).isEqualTo(new Page<>(List.of(4, 5), 5, "before.4", null));
    }

    @Test
    void aCursorBeyondAListThatHasShrunkGivesItsEnd() {
        assertThat(byKey("after.9").items()).containsExactly(4, 5);
        assertThat(byKey("before.2").items()).containsExactly(1, 2);
        assertThat(byNumber("9").items()).containsExactly(5);
        list.clear();
        assertThat(List.of(byKey("after.9"), byKey("before.2"), byNumber("9")))
                .containsOnly(new Page<>(List.of(), 0, null, null));
    }

    @Test
    void numbersLeadBothWays() {
        assertThat(byNumber(null)).isEqualTo(new Page<>(List.of(1, 2), 5, null, "2"));
        assertThat(byNumber("2")).isEqualTo(new Page<>(List.of(3, 4), 5, "1", "3"));
        assertThat(byNumber(Page.LAST)).isEqualTo(new Page<>(List.of(5), 5, "2", null));
    }

    @Test
    void otherTextIsNoCursor() {
        assertThatThrownBy(() -> byKey("x")).hasMessageContaining("'x' is not a place");
        assertThatThrownBy(() -> byKey("after.x")).hasMessageContaining("is not a place");
        assertThatThrownBy(() -> byNumber("x")).hasMessageContaining("is not a place");
    }

    private Page<Integer> byKey(String cursor) {
        return Page.byKey(cursor, 2, list.size(), String::valueOf, Integer::valueOf, (key, backwards, max) -> {
            NavigableSet<Integer> ordered = backwards ? list.descendingSet() : list;
            return (key == null ? ordered : ordered.tailSet(key, false))
                    .stream().limit(max).toList();
        });
    }

    private Page<Integer> byNumber(String cursor) {
        return Page.byNumber(
                cursor,
                2,
                list.size(),
                (offset, max) -> list.stream().skip(offset).limit(max).toList());
    }
}
