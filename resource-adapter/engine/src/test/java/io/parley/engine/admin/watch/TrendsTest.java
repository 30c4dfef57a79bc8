package io.parley.engine.admin.watch;

import static io.parley.engine.model.trend.TrendPeriod.DAY;
import static io.parley.engine.model.trend.TrendPeriod.HOUR;
import static io.parley.engine.model.trend.TrendPeriod.WEEK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Dialog;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.model.trend.ServicePair;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.model.trend.TrendPoint;
import io.parley.engine.testing.DatabaseKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendsTest extends Conformance {
    private static final Duration STEP = Duration.ofSeconds(10);

    /** A long step also leaves no doubt that the recorder has rested from counting. */
    private void pass(Duration time) {
        awaitIdle();
        engine.clock().advance(time);
        engine.monitor().trends().recordIfDue();
    }

    private void passTwoMinutes() {
        pass(Duration.ofMinutes(1));
        pass(Duration.ofMinutes(1));
    }

    private List<TrendPoint> points(TrendPeriod period, String queue) {
        return engine.monitor().trends().points(period, queue);
    }

    private long sum(TrendPeriod period, String queue, ToLongFunction<TrendPoint> count) {
        return points(period, queue).stream().mapToLong(count).sum();
    }

    private long highest(TrendPeriod period, String queue, Function<TrendPoint, Long> level) {
        return points(period, queue).stream()
                .map(level)
                .filter(Objects::nonNull)
                .reduce(0L, Math::max);
    }

    @Test
    void eachPeriodHasTheMessagesFailuresAndHandlerTimeOfEachQueueAndOfAll() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        send(open().server(), "reply");
        send(begin(), "good", "good", "bad");
        activate(SERVER, new Probe(message -> {
            Thread.sleep(20);
            assertThat(label(message)).isEqualTo("good");
        }));
        passTwoMinutes();

        for (TrendPeriod period : TrendPeriod.values()) {
            assertThat(sum(period, SERVER, TrendPoint::enqueued)).isEqualTo(4);
            assertThat(sum(period, SERVER, TrendPoint::received)).isEqualTo(3);
            assertThat(sum(period, SERVER, TrendPoint::failed)).isOne();
            assertThat(sum(period, null, TrendPoint::enqueued)).isEqualTo(5);
            assertThat(highest(period, SERVER, TrendPoint::depth)).isOne();
            assertThat(highest(period, null, TrendPoint::depth)).isEqualTo(2);
            assertThat(points(period, SERVER).stream()
                            .map(TrendPoint::handlerMillis)
                            .filter(Objects::nonNull))
                    .isNotEmpty()
                    .allMatch(millis -> millis >= 20);
            assertThat(points(period, CLIENT))
                    .extracting(TrendPoint::handlerMillis)
                    .containsOnlyNulls();
            assertThat(engine.monitor().trends().of(period).pairs())
                    .isEqualTo(Map.of(new ServicePair("Client", "Server"), 5L));
        }
    }

    @Test
    void messagesThatWaitToEnterAPausedQueueCountWithTheirAge() {
        admin().pause(SERVER);
        send(begin(), "one", "two");
        passTwoMinutes();

        assertThat(highest(HOUR, SERVER, TrendPoint::depth)).isEqualTo(2);
        assertThat(highest(HOUR, SERVER, TrendPoint::ageMillis)).isGreaterThanOrEqualTo(60_000);
    }

    @Test
    void aServerThatStopsLeavesItsLastSecondsAndTheNextAddsToThem() {
        restart(BY_HAND.withHousekeeping(true));
        send(begin(), "one", "two");
        restart();
        send(begin(), "three");
        passTwoMinutes();

        assertThat(sum(HOUR, SERVER, TrendPoint::enqueued)).isEqualTo(3);
        assertThat(sum(WEEK, SERVER, TrendPoint::enqueued)).isEqualTo(3);
    }

    @Test
    void twoServersAddTheirCountsAndNotTheirDepths() {
        assumeTrue(kind != DatabaseKind.DERBY);
        try (Engine second = Engine.start(BY_HAND, platform.host())) {
            send(begin(), "one", "two");
            send(
                    second.createConnection()
                            .newDialog("Client", "Server")
                            .contract("Talk")
                            .begin(),
                    "three");
            second.clock().advance(Duration.ofMinutes(1));
            second.monitor().trends().recordIfDue();
        }
        passTwoMinutes();

        assertThat(sum(DAY, SERVER, TrendPoint::enqueued)).isEqualTo(3);
        assertThat(highest(DAY, SERVER, TrendPoint::depth)).isEqualTo(3);
    }

    @Test
    void aStepGivesItsRowToTheOneThatComesAPeriodLater() {
        engine.clock().stop();
        Dialog dialog = send(begin(), "old");
        pass(Duration.ofMinutes(1));
        long rows = database.number("SELECT COUNT(*) FROM parley.trend");

        send(dialog, "new", "new");
        pass(Duration.ofDays(7));
        engine.clock().advance(STEP.multipliedBy(2));

        assertThat(database.number("SELECT COUNT(*) FROM parley.trend")).isEqualTo(rows);
        for (TrendPeriod period : TrendPeriod.values()) {
            assertThat(sum(period, SERVER, TrendPoint::enqueued)).isEqualTo(2);
        }
    }

    @Test
    void anIdleServerWritesOnceAMinute() {
        engine.clock().stop();
        pass(STEP);
        database.execute("DELETE FROM parley.trend");

        IntStream.range(0, 5).forEach(step -> pass(STEP));
        assertThat(database.number("SELECT COUNT(*) FROM parley.trend")).isZero();

        pass(Duration.ofHours(1));
        assertThat(highest(HOUR, null, point -> point.depth() == null ? 0L : 1L))
                .isOne();
    }

    @Test
    void theNamesOfServicesComeBackAsTheyWere() {
        String name = "a b+%20\néx";
        ddl("CREATE SERVICE [" + name + "] ON QUEUE ClientQueue");
        send(broker().newDialog(name, "Server").contract("Talk").begin(), "one");
        passTwoMinutes();

        assertThat(engine.monitor().trends().of(HOUR).pairs()).containsOnlyKeys(new ServicePair(name, "Server"));
    }
}
