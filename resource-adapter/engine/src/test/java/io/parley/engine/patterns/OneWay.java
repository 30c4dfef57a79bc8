package io.parley.engine.patterns;

import io.parley.Channel;
import io.parley.Message;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Executions;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The vocabulary of the tests of channels, topics and the outbox. */
abstract class OneWay extends Conformance {
    /** Longer than a dialog may be idle. */
    static final Duration IDLE = Duration.ofMinutes(2);

    Channel channel() {
        return broker().channel("Client", "Server", "Talk");
    }

    static Message keyed(String key, String text) {
        return note(text).withKey(key);
    }

    /** Too long for its message's row. */
    static String longText(String start) {
        return start + "x".repeat(100_000);
    }

    long rows(String table) {
        return database.rowCounts("parley").get(table);
    }

    void assertNothingIsLeftOnceIdle() {
        advance(IDLE);
        assertNothingIsLeft();
    }

    /** Runs the steps with a second server on the database where that is possible, and otherwise with this one. */
    void withSecondServer(Consumer<Engine> steps) {
        if (kind == DatabaseKind.DERBY) {
            steps.accept(engine);
            return;
        }
        try (Engine second = Engine.start(BY_HAND, platform.host())) {
            steps.accept(second);
        }
    }

    /** Replaces the engine by one that counts how often it executes statements. */
    AtomicInteger restartCountingTrips() {
        engine.close();
        var trips = new AtomicInteger();

        engine = Engine.start(
                BY_HAND,
                platform.host(
                        Executions.watch(platform.dataSource(), sql -> trips.incrementAndGet()), platform.workers()));
        return trips;
    }
}
