package io.parley.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallLogTest {
    private static final long WINDOW = 60_000;

    @Test
    void aBacklogComesNearAHighRateAndNoWindowExceedsIt() {
        int most = 1000;
        var log = new CallLog();
        var random = new Random(1);
        List<Long> calls = new ArrayList<>();
        for (long now = WINDOW; now < 11 * WINDOW; now += random.nextInt(60)) {
            log.trim(WINDOW, now);
            if (log.nextRoom(most, WINDOW, now) == now) {
                log.add(now, 1);
                calls.add(now);
            }
        }

        assertThat(calls).hasSizeGreaterThan(10 * most * 95 / 100);
        assertThat(IntStream.range(most, calls.size()))
                .allMatch(call -> calls.get(call) - calls.get(call - most) >= WINDOW);
        assertThat(CallLog.parse(log.text()).text()).isEqualTo(log.text());
        assertThat(log.text().lines()).hasSizeLessThan(110);
    }
}
