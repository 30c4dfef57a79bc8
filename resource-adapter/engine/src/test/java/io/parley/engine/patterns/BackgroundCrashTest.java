package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerConnection;
import io.parley.BrokerQueue;
import io.parley.Channel;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.SharedDatabase;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Executions;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** A JVM that dies again and again in the middle of the background work that sends messages. */
@Timeout(600)
class BackgroundCrashTest {
    private static final int CRASHED = 77;
    private static final int COUNT = 450;
    private static final Instant START = Instant.parse("2090-01-01T00:30:00Z");
    private static final Instant LATER = START.plus(Duration.ofHours(COUNT));

    /** Each life leaves some work, and dies when it comes to a statement of that work for the second time. */
    private enum Life {
        SCHEDULE("SET last_due"),
        NAMED("DELETE FROM .*scheduled_message"),
        HISTORY("SET reached_number"),
        DEFERRED("DELETE FROM .*deferred_message");

        final Pattern fatal;

        Life(String fatal) {
            this.fatal = Pattern.compile(fatal);
        }
    }

    @ParameterizedTest
    @OnEachDatabase
    void eachMessageIsSentOnceAndInOrder(DatabaseKind kind, @TempDir Path folder) throws Exception {
        try (TestDatabase database = Fork.databaseAfter(kind, folder, url -> liveAndDie(folder, url));
                var platform = new TestPlatform(database);
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            setClock(engine, LATER);
            engine.runHousekeeping();

            Map<String, List<ReceivedMessage>> byKey =
                    drain(platform, engine.createConnection().queue(Conformance.SERVER)).stream()
                            .collect(Collectors.groupingBy(
                                    message -> message.key().orElseThrow()));
            assertThat(byKey).containsOnlyKeys("Hourly", "named", "published");
            assertThat(byKey.get("Hourly"))
                    .extracting(message -> message.dueTime().orElseThrow())
                    .hasSize(COUNT)
                    .isSorted()
                    .doesNotHaveDuplicates();
            assertThat(byKey.get("named")).extracting(Conformance::label).containsExactlyElementsOf(numbers(0, COUNT));
            assertThat(byKey.get("published"))
                    .extracting(Conformance::label)
                    .containsExactlyElementsOf(numbers(0, 2 * COUNT));
        }
    }

    private static void liveAndDie(Path folder, String url) throws IOException, InterruptedException {
        for (Life life : Life.values()) {
            Fork.run(folder, CRASHED, "-XX:TieredStopAtLevel=1", BackgroundCrashTest.class, url, life.name());
        }
    }

    private static List<ReceivedMessage> drain(TestPlatform platform, BrokerQueue queue) {
        List<ReceivedMessage> all = new ArrayList<>();
        boolean more = true;
        while (more) {
            more = all.addAll(platform.inTransaction(() -> queue.receive(Conformance.ALL)));
        }
        return all;
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    private static void setClock(Engine engine, Instant time) {
        engine.clock().stop();
        engine.clock()
                .advance(Duration.ofMillis(time.toEpochMilli() - engine.clock().millis()));
    }

    private static void publish(BrokerConnection broker, int from) {
        broker.topic("Ledger")
                .publishAll(numbers(from, from + COUNT).stream()
                        .map(text -> OneWay.keyed("published", text))
                        .toList());
    }

    public static void main(String[] arguments) {
        Life life = Life.valueOf(arguments[1]);
        var platform = new TestPlatform(TestDatabase.at(arguments[0]));
        var times = new AtomicInteger();
        DataSource deadly = Executions.watch(platform.dataSource(), sql -> {
            if (life.fatal.matcher(sql).find() && times.incrementAndGet() == 2) {
                Runtime.getRuntime().halt(CRASHED);
            }
        });
        Engine engine = Engine.start(Conformance.BY_HAND, platform.host(deadly, platform.workers()));
        BrokerConnection broker = engine.createConnection();
        setClock(engine, life == Life.SCHEDULE ? START : LATER);
        switch (life) {
            case SCHEDULE -> {
                broker.admin().execute(SharedDatabase.DEFINITIONS + """
                        CREATE TOPIC Ledger FROM SERVICE Client ON CONTRACT Talk WITH RETENTION = 1 HOUR;
                        CREATE SCHEDULE Hourly CRON '0 * * * *' FROM SERVICE Client TO SERVICE 'Server' WITH MISSED = EACH""");
                setClock(engine, LATER);
            }
            case NAMED -> {
                Channel channel = broker.channel("Client", "Server", "Talk");
                platform.commit(() ->
                        numbers(0, COUNT).forEach(name -> channel.schedule(name, OneWay.keyed("named", name))));
            }
            case HISTORY -> {
                publish(broker, 0);
                broker.admin()
                        .execute("CREATE SUBSCRIPTION Late ON TOPIC Ledger TO SERVICE 'Server' START FROM EARLIEST");
            }
            case DEFERRED -> publish(broker, COUNT);
        }
        engine.runHousekeeping();
        System.exit(1);
    }
}
