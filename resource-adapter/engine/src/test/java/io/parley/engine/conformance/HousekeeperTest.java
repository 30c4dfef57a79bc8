package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.activation.background.Housekeeper.Setback;
import io.parley.engine.testing.Gate;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HousekeeperTest extends Conformance {
    private final AtomicInteger steps = new AtomicInteger();

    @BeforeEach
    void pollOften() {
        restart(BY_HAND.withPollInterval(Duration.ofMillis(20)));
    }

    @Test
    void hungChoreStopsNoOtherAndIsListedUntilItReturns() {
        Gate gate = newGate();
        var entered = new AtomicInteger();
        try (var housekeeper = new Housekeeper(engine.store(), Duration.ofSeconds(1))) {
            housekeeper.add("hanging", () -> {
                entered.incrementAndGet();
                gate.pass();
                return false;
            });
            housekeeper.add("counting", this::count);
            long before = engine.clock().millis();
            housekeeper.start();

            eventually(() -> assertThat(steps).hasValueGreaterThan(10));
            eventually(() -> assertThat(housekeeper.setbacks()).singleElement().satisfies(setback -> {
                assertThat(setback.chore()).isEqualTo("hanging");
                assertThat(setback.hung()).isTrue();
                assertThat(setback.since()).isBetween(before, engine.clock().millis());
                assertThat(setback.cause()).contains("Gate");
            }));
            assertThat(entered).as("steps of the hung chore").hasValue(1);

            gate.open();
            eventually(() -> assertThat(entered).hasValueGreaterThan(10));
            assertThat(housekeeper.setbacks()).isEmpty();
        }
    }

    @Test
    void failingChoreIsListedFromItsFirstFailureUntilItWorks() {
        var broken = new AtomicBoolean(true);
        try (var housekeeper = new Housekeeper(engine.store())) {
            housekeeper.add("failing", () -> {
                if (broken.get()) {
                    throw new NoClassDefFoundError("a/Driver");
                }
                return false;
            });
            housekeeper.add("counting", this::count);
            housekeeper.start();

            eventually(() -> assertThat(housekeeper.setbacks()).hasSize(1));
            long since = housekeeper.setbacks().get(0).since();
            steps.set(0);
            eventually(() -> assertThat(steps).hasValueGreaterThan(5));
            Setback setback = housekeeper.setbacks().get(0);
            assertThat(housekeeper.setbacks()).containsExactly(new Setback("failing", since, false, setback.cause()));
            assertThat(setback.cause())
                    .as("a failure's own words may quote a message")
                    .startsWith("java.lang.NoClassDefFoundError at ")
                    .doesNotContain("a/Driver");

            broken.set(false);
            eventually(() -> assertThat(housekeeper.setbacks()).isEmpty());
        }
    }

    private boolean count() {
        steps.incrementAndGet();
        return false;
    }
}
