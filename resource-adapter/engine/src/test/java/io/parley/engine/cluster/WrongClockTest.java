package io.parley.engine.cluster;

import static io.parley.engine.conformance.Conformance.CLIENT;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.label;
import static io.parley.engine.conformance.Conformance.note;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.conformance.Conformance;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.Programs;
import io.parley.engine.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server in another JVM, whose clock is really ten minutes off, beside one whose clock is right. */
class WrongClockTest extends OnEachSharedDatabase {
    /** Long enough for a test, and over or not begun by a clock that is ten minutes off. */
    private static final Duration WHILE = Duration.ofMinutes(5);

    private static final Duration POLL = Duration.ofMillis(100);

    @ParameterizedTest
    @ValueSource(ints = {600, -600})
    void allTimesAreTheDatabases(int seconds, @TempDir Path folder) throws Exception {
        List<String> skewed = List.of(
                "env",
                "FAKETIME_DONT_FAKE_MONOTONIC=1",
                "FAKETIME_FORCE_MONOTONIC_FIX=0",
                Programs.require("faketime"),
                "-m",
                "-f",
                "%+d".formatted(seconds));
        Member right = join(database.url(), POLL);
        sendEverything(right, "right");

        Fork.runUnder(skewed, folder, 0, "-XX:TieredStopAtLevel=1", WrongClockTest.class, database.url(), "" + seconds);

        assertThat(ledger()).containsExactlyInAnyOrder("right mortal", "right once", "right soon", "timer");
        assertThat(takeWhatIsDue(right)).containsExactlyInAnyOrder("wrong mortal", "wrong soon", "timer");
        assertThat(right.broker().admin().failures(10)).isEmpty();
    }

    public static void main(String[] arguments) throws Exception {
        TestDatabase database = TestDatabase.at(arguments[0]);
        assertThat(Math.round((System.currentTimeMillis() - now(database).toEpochMilli()) / 60_000.0))
                .isEqualTo(Long.parseLong(arguments[1]) / 60);
        try (Member wrong = Member.join(database, database.url(), EngineSettings.DEFAULT.withPollInterval(POLL))) {
            for (String taken : takeWhatIsDue(wrong, 4)) {
                wrong.record(taken);
            }
            sendEverything(wrong, "wrong");
            Conformance.eventually(() -> assertThat(database.number("SELECT COUNT(*) FROM parley.server"
                            + " WHERE abs(seen_at - " + now(database).toEpochMilli() + ") < 60000"))
                    .isEqualTo(2));
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void sendEverything(Member server, String who) {
        server.broker()
                .admin()
                .execute("CREATE ROUTE " + who + "Route WITH SERVICE_NAME = 'Far', LIFETIME = 300, ADDRESS = 'LOCAL'");
        assertThat(server.platform()
                        .database()
                        .number("SELECT COUNT(*) FROM parley.routes WHERE name = '" + who + "Route' AND "
                                + (server.platform().database().kind().isMysql()
                                        ? "TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), lifetime) BETWEEN 0 AND 360"
                                        : "lifetime - now() BETWEEN interval '0' AND interval '6 min'")))
                .isEqualTo(1);
        server.newDialog().lifetime(WHILE).begin().send(note(who + " mortal"));
        server.newDialog().begin().send(note(who + " once").withDeduplicationId("both", WHILE));
        server.newDialog().begin().send(note(who + " soon").withDelay(Duration.ofMillis(100)));
        server.newDialog().begin().send(note(who + " early").withDelay(WHILE));
        server.newDialog().begin().setTimer(Duration.ofMillis(100));
        server.newDialog().begin().setTimer(WHILE);
    }

    private static List<String> takeWhatIsDue(Member server) {
        return takeWhatIsDue(server, 3);
    }

    /** Waits for so many messages, and then takes any others that are ready. */
    private static List<String> takeWhatIsDue(Member server, int expected) {
        List<String> taken = new ArrayList<>();
        TestDatabase database = server.platform().database();
        Runnable take = () -> Stream.of(SERVER, CLIENT)
                .forEach(queue -> server.platform()
                        .inTransaction(() -> server.broker().queue(queue).receive(1))
                        .forEach(message -> {
                            Instant now = now(database);
                            assertThat(message.enqueueTime()).isBetween(now.minus(WHILE), now.plusSeconds(60));
                            taken.add(label(message));
                        }));
        Conformance.eventually(() -> {
            take.run();
            assertThat(taken).hasSizeGreaterThanOrEqualTo(expected);
        });
        server.engine().runHousekeeping();
        take.run();
        return taken;
    }

    private static Instant now(TestDatabase database) {
        return Instant.ofEpochMilli(database.number(
                database.kind().isMysql()
                        ? "SELECT FLOOR(UNIX_TIMESTAMP(NOW(3)) * 1000)"
                        : "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint"));
    }
}
