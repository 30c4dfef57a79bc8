package io.parley.console.draw;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.model.trend.ServicePair;
import java.awt.Rectangle;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MapLayoutTest {
    @Test
    void fortyServicesHaveBoxesThatDoNotOverlapAndAnArrowForEachPair() {
        SortedMap<String, Integer> widths = new TreeMap<>();
        IntStream.range(0, 40).forEach(i -> widths.put("S" + i, 100 + 5 * i));
        var random = new Random(1);
        List<ServicePair> pairs = Stream.concat(
                        Stream.of(
                                new ServicePair("S1", "S1"), new ServicePair("S1", "S2"), new ServicePair("S2", "S1")),
                        Stream.generate(() -> new ServicePair("S" + random.nextInt(40), "S" + random.nextInt(40))))
                .distinct()
                .limit(80)
                .toList();

        MapLayout layout = MapLayout.of(new MapLayout.Shape(widths, pairs));

        assertThat(layout.arrows()).containsOnlyKeys(pairs);
        List<Rectangle> taken = Stream.concat(
                        layout.boxes().values().stream()
                                .map(box -> new Rectangle(box.x(), box.y(), box.width(), MapLayout.BOX_HEIGHT)),
                        layout.arrows().values().stream()
                                .map(arrow -> new Rectangle(arrow.x() - 35, arrow.y() - 12, 70, 24)))
                .toList();
        assertThat(taken).hasSize(120).allSatisfy(one -> {
            assertThat(taken).filteredOn(one::intersects).hasSize(1);
            assertThat(new Rectangle(layout.width(), layout.height()).contains(one))
                    .isTrue();
        });
    }
}
