package io.parley.console.broker;

import jakarta.enterprise.context.RequestScoped;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How old the oldest figure of a page is, and how long the page may still wait for newer ones. */
@RequestScoped
public class Freshness {
    private static final Duration PATIENCE = Duration.ofMillis(150);

    private final long deadline = System.nanoTime() + PATIENCE.toNanos();
    private Duration age = Duration.ZERO;

    /** Empty while the first answer is being worked out. */
    <T> Optional<T> read(LatestAnswer<T> latest) {
        Optional<LatestAnswer.Answer<T>> answer = latest.get(deadline);
        answer.ifPresent(known -> age = Collections.max(List.of(age, known.age())));
        return answer.map(LatestAnswer.Answer::value);
    }

    /** The same for what has no age to tell: a trend, which shows its own times. */
    <T> Optional<T> readAgeless(LatestAnswer<T> latest) {
        return latest.get(deadline).map(LatestAnswer.Answer::value);
    }

    public Duration age() {
        return age;
    }
}
