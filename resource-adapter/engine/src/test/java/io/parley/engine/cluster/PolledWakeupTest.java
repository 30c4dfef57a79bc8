package io.parley.engine.cluster;

import static io.parley.engine.conformance.Conformance.CLIENT;
import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.eventually;
import static io.parley.engine.conformance.Conformance.label;
import static io.parley.engine.conformance.Conformance.note;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Wake-ups between the servers of a database that cannot notify, and what looking for them costs. */
class PolledWakeupTest extends OnOneDatabase {
    private static final Duration NEVER = Duration.ofHours(1);

    @Override
    DatabaseKind kind() {
        return DatabaseKind.mysql();
    }

    @Test
    void aSendADelayAndAChangeOfDefinitionsEachWakeAServerWhosePollNeverComes() {
        Member asking = join(database.url(), NEVER);
        join(database.url(), NEVER)
                .read(SERVER, 2, new Probe(message -> message.dialog().send(note("re: " + label(message)))));

        // More rounds than the table keeps notices.
        Dialog dialog = asking.newDialog().begin();
        for (int round = 0; round < 20; round++) {
            dialog.send(note("round " + round));
            assertThat(asking.receive(CLIENT)).containsExactly("re: round " + round);
        }
        dialog.send(note("late").withDelay(Duration.ofMillis(300)));
        assertThat(asking.receive(CLIENT)).containsExactly("re: late");
        asking.broker().admin().execute("ALTER QUEUE ServerQueue WITH ACTIVATION (STATUS = OFF)");
        asking.send("held");
        asking.broker().admin().execute("ALTER QUEUE ServerQueue WITH ACTIVATION (STATUS = ON)");
        assertThat(asking.receive(CLIENT)).containsExactly("re: held");
    }

    // A slow machine only lowers the rate.
    @Test
    void anIdleServerWithAHundredQueuesRunsAtMostTwentyStatementsASecond() {
        Member server = join(database.url(), EngineSettings.DEFAULT);
        for (int i = 0; i < 100; i++) {
            server.broker()
                    .admin()
                    .execute("CREATE QUEUE Q%1$d; CREATE SERVICE S%1$d ON QUEUE Q%1$d (Talk)".formatted(i));
            server.broker()
                    .newDialog("Client", "S" + i)
                    .contract("Talk")
                    .begin()
                    .send(note("tomorrow").withDelay(Duration.ofDays(1)));
            server.read("Q" + i, 1, new Probe());
        }

        eventually(() -> assertThat(statementsASecond()).isLessThanOrEqualTo(20));
    }

    /** Over a time that has a report and a look for stalled work in it. */
    private double statementsASecond() throws InterruptedException {
        String count = "SELECT variable_value FROM " + (kind() == DatabaseKind.MYSQL ? "performance" : "information")
                + "_schema.global_status WHERE variable_name = 'QUESTIONS'";
        long start = System.nanoTime();
        long before = database.number(count);
        Thread.sleep(5000);
        double rate = (database.number(count) - before) * 1e9 / (System.nanoTime() - start);
        System.out.println("Statements a second while idle: " + rate);
        return rate;
    }

    @Test
    void anIdleServerStillFindsWhatNobodyAnnounces() {
        Member server = join(database.url(), Duration.ofMillis(100));
        var probe = new Probe();
        server.read(SERVER, 1, probe);
        Member tool = join(database.url(), Conformance.BY_HAND);
        eventually(() -> assertThat(server.engine().store().pendingWork()).isEmpty());

        tool.newDialog()
                .begin()
                .send(note("delayed")
                        .withDelay(Duration.ofMillis(700))
                        .withDeduplicationId("id", Duration.ofMillis(900)));
        eventually(() -> assertThat(probe.calls).containsExactly("delayed"));
        database.execute(
                "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body_text) VALUES ('Client', 'Server', 'Talk', 'Note', REPEAT('a', 100000))");
        eventually(() -> assertThat(probe.calls).hasSize(2));

        eventually(() -> assertThat(database.rowCounts("parley"))
                .containsEntry("seen_id", 0L)
                .containsEntry("body_chunk", 0L));
    }
}
