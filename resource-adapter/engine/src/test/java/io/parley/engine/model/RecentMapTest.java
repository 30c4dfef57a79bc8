package io.parley.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecentMapTest {
    @Test
    void dropsTheEntryThatWasUsedLongestAgo() {
        var map = new RecentMap<String, Integer>(2);
        map.put("read again", 1);
        map.put("left alone", 2);
        assertThat(map.get("read again")).isOne();

        map.merge("new", 3, Integer::sum);

        assertThat(map).containsOnlyKeys("read again", "new");
    }
}
