package io.parley.console.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressLinesTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void aFailureAfterTheFirstLineIsTheLastLine() throws IOException {
        new ProgressLines(out, Duration.ZERO).run(progress -> {
            progress.accept(200);
            throw new BrokerException("It broke.");
        });

        assertThat(out.toString(StandardCharsets.UTF_8).lines())
                .containsExactly(
                        "{\"finished\":false,\"messages\":200}",
                        "{\"error\":\"It broke.\",\"finished\":false,\"messages\":200}");
    }

    @Test
    void oneBeforeItIsLeftToGetItsStatus() {
        assertThatThrownBy(() -> new ProgressLines(out, Duration.ofDays(1)).run(progress -> {
                    progress.accept(200);
                    throw new BrokerException("It broke.");
                }))
                .hasMessage("It broke.");
        assertThat(out.size()).isZero();
    }

    @Test
    void theActionStopsWhenItsReaderHasGone() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        List<Integer> batches = new ArrayList<>();

        new ProgressLines(closed, Duration.ZERO).run(progress -> {
            for (int batch = 1; batch <= 3; batch++) {
                batches.add(batch);
                progress.accept(batch);
            }
            return 3;
        });

        assertThat(batches).containsExactly(1);
    }
}
