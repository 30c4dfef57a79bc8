package io.parley.engine.store.derby;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowCacheTest {
    private final RowCache<String> cache = new RowCache<>(new Object());
    private final UUID key = UUID.randomUUID();
    private final Object writer = new Object();
    private final Object reader = new Object();

    @Test
    void onlyTheWriterSeesAChangeUntilItCommits() {
        cache.note(writer, key, Optional.of("old"), Optional.of("new"));
        assertThat(cache.read(writer, key, () -> Optional.of("table"))).contains("new");
        assertThat(cache.read(reader, key, () -> Optional.of("table"))).contains("old");

        cache.finish(writer, true);
        assertThat(cache.read(reader, key, () -> Optional.of("table"))).contains("new");
    }

    @Test
    void aRowThatWasReadBesideAWriterThatRolledBackIsReadAgain() {
        var reads = new AtomicInteger();

        assertThat(cache.read(reader, key, () -> {
                    if (reads.getAndIncrement() > 0) {
                        return Optional.of("old");
                    }
                    cache.note(writer, key, Optional.of("old"), Optional.of("dirty"));
                    cache.finish(writer, false);
                    return Optional.of("dirty");
                }))
                .contains("old");
    }

    @Test
    void rowsThatHaveNotBeenUsedForLongAreForgotten() {
        cache.read(reader, key, () -> Optional.of("first"));
        assertThat(cache.read(reader, key, () -> Optional.of("second"))).contains("first");

        IntStream.range(0, 10_000).forEach(i -> cache.read(reader, new UUID(1, i), Optional::empty));
        assertThat(cache.read(reader, key, () -> Optional.of("second"))).contains("second");
    }
}
