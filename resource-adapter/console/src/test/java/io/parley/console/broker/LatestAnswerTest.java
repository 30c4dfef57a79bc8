package io.parley.console.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LatestAnswerTest {
    private final Deque<Runnable> background = new ArrayDeque<>();
    private final AtomicInteger asked = new AtomicInteger();

    @Test
    void aSlowQuestionHoldsNobodyUpAndIsAskedOnce() {
        var latest = new LatestAnswer<>(asked::incrementAndGet, background::add, Duration.ofHours(1));
        assertThat(answerOf(latest)).isEmpty();
        assertThat(answerOf(latest)).isEmpty();
        background.remove().run();

        assertThat(answerOf(latest)).contains(1);
        assertThat(background).isEmpty();
    }

    @Test
    void afterAChangeTheOldAnswerStandsUntilThereIsANewOne() {
        var latest = new LatestAnswer<>(asked::incrementAndGet, background::add, Duration.ofHours(1));
        answerOf(latest);
        background.remove().run();
        latest.expire();

        assertThat(answerOf(latest)).contains(1);
        background.remove().run();
        assertThat(answerOf(latest)).contains(2);
    }

    @Test
    void aFailureIsNotHiddenBehindAnOldAnswer() {
        var latest = new LatestAnswer<>(() -> 1 / (2 - asked.incrementAndGet()), background::add, Duration.ofHours(1));
        answerOf(latest);
        background.remove().run();
        latest.expire();
        answerOf(latest);
        background.remove().run();

        assertThatThrownBy(() -> answerOf(latest)).isInstanceOf(ArithmeticException.class);
    }

    private static Optional<Integer> answerOf(LatestAnswer<Integer> latest) {
        return latest.get(System.nanoTime()).map(LatestAnswer.Answer::value);
    }
}
