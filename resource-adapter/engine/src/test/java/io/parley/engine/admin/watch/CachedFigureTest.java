package io.parley.engine.admin.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CachedFigureTest {
    @Test
    void aSourceThatHangsDoesNotLeaveItsLastValueStanding() {
        var source = new AtomicReference<Supplier<String>>(() -> "up");
        var cached = new CachedFigure<>(
                Duration.ZERO, Duration.ZERO, () -> source.get().get());
        assertThat(cached.get()).isEqualTo("up");

        var meanwhile = new FutureTask<>(cached::get);
        source.set(() -> {
            new Thread(meanwhile).start();
            await().until(meanwhile::isDone);
            return "up at last";
        });

        await().until(() -> cached.get().equals("up at last"));
        assertThatThrownBy(meanwhile::get).hasMessageContaining("does not answer");
    }

    @Test
    void whileAFailingSourceIsAskedAgainNobodyGetsTheValueFromBeforeTheFailure() {
        var source = new AtomicReference<Supplier<String>>(() -> "up");
        var cached = new CachedFigure<>(Duration.ZERO, () -> source.get().get());
        assertThat(cached.get()).isEqualTo("up");
        source.set(() -> {
            throw new IllegalStateException("down");
        });
        await().untilAsserted(() -> assertThatThrownBy(cached::get).hasMessage("down"));

        var meanwhile = new FutureTask<>(cached::get);
        var other = new Thread(meanwhile);
        source.set(() -> {
            source.set(() -> "asked twice");
            other.start();
            await().until(() -> meanwhile.isDone() || other.getState() == Thread.State.WAITING);
            return "up again";
        });
        assertThat(cached.get()).isEqualTo("up again");
        assertThat(meanwhile).succeedsWithin(Duration.ofMinutes(1)).isNotEqualTo("up");
    }
}
