package io.parley.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackOffTest {
    @Test
    void doublesUpToItsLimitAndStaysThere() {
        var backOff = new BackOff(Duration.ofMillis(300), Duration.ofSeconds(2));

        assertThat(IntStream.of(0, 1, 2, 3, 64, Integer.MAX_VALUE).mapToLong(backOff::millis))
                .containsExactly(300L, 600L, 1200L, 2000L, 2000L, 2000L);
    }

    @Test
    void noWaitStaysNone() {
        assertThat(new BackOff(Duration.ZERO, Duration.ofSeconds(2)).millis(Integer.MAX_VALUE))
                .isZero();
    }
}
