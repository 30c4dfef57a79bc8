package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestPlatform;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Several servers on one broker, and many brokers on one centre. */
class ServersTest extends Network {
    private static final int BRANCHES = 100;

    @Test
    void anyServerAcceptsAndAnotherTakesOverSending() throws IOException {
        TestNode first = node("a", DatabaseKind.POSTGRESQL).tls();
        TestNode b = node("b").tls().trust(first);
        secure(first.trust(b), b);
        eventually(() -> assertThat(first.transport().isSender()).isTrue());
        TestNode second = server("a", first.platform.database()).listening();
        FaultyProxy toB = proxyTo(b);
        first.route("b", toB.address());
        b.route(second);
        Dialog dialog = first.send("b", "1");
        TestNode.say(second.connection().dialog(dialog.handle()), "2");
        TestNode.say(b.receive(2).get(0).dialog(), "reply");
        assertThat(first.texts(1)).containsExactly("reply");

        toB.redirect(() -> 0);
        TestNode.say(dialog, "3");
        first.send("b", "4");
        // With the turn in another's name, closing hands nothing over, as in a crash.
        first.platform.database().execute("UPDATE parley.transport_state SET sender = gen_random_uuid()");
        first.close();
        second.engine().clock().advance(TIMEOUT);
        toB.redirect(b::port);
        assertThat(b.texts(2)).containsExactlyInAnyOrder("3", "4");
        second.drained();
        assertThat(second.transport().isSender()).isTrue();
        assertThat(b.rows("message")).isZero();

        second.close();
        assertThat(second.rows("transport_state WHERE sender_until = 0")).isOne();
    }

    @Test
    void aPeerThatLogsInIsTriedAgainWithoutTheBackOff() throws IOException {
        firstRetry = Duration.ofHours(1);
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a);
        FaultyProxy toB = proxyTo(b);
        toB.redirect(() -> 0);
        Dialog waiting = a.route("b", toB.address()).send("b", "waiting");
        eventually(() -> assertThat(waiting.transmissionStatus()).contains("No connection to " + toB.address()));

        toB.redirect(b::port);
        b.send("a", "back");
        assertThat(b.texts(1)).containsExactly("waiting");
    }

    @Test
    void aHundredBranchesSendToOneCentreThroughAFaultyProxy() throws IOException {
        TestNode centre = node("centre", DatabaseKind.POSTGRESQL).plain();
        FaultyProxy toCentre = proxyTo(centre);
        toCentre.faults(0.03);
        TestPlatform shared = keep(new TestPlatform(keep(DatabaseKind.POSTGRESQL.newDatabase())));
        List<TestNode> branches = IntStream.range(0, BRANCHES)
                .mapToObj(number -> "branch" + number)
                .map(name -> keep(new TestNode(
                                name,
                                shared,
                                settings(name)
                                        .withSchema(name)
                                        .withHousekeeping(false)
                                        .withPollInterval(Duration.ofSeconds(10))
                                        .withNetwork(new NetworkSettings(
                                                true, "127.0.0.1", 0, null, Duration.ofSeconds(1), TIMEOUT))))
                        .withService(name)
                        .plain()
                        .route("centre", toCentre.address()))
                .toList();
        centre.admin()
                .execute(branches.stream()
                        .map(branch -> "CREATE ROUTE %1$s WITH SERVICE_NAME = '%1$s', ADDRESS = '%2$s';"
                                .formatted(branch.name, branch.address()))
                        .collect(Collectors.joining()));
        List<Dialog> dialogs =
                branches.stream().map(branch -> branch.send("centre")).toList();
        for (int round = 0; round < 4; round++) {
            String[] texts = IntStream.range(5 * round, 5 * round + 5)
                    .mapToObj(String::valueOf)
                    .toArray(String[]::new);
            dialogs.forEach(dialog -> TestNode.say(dialog, texts));
        }

        Map<String, List<ReceivedMessage>> received = centre.receive(20 * BRANCHES).stream()
                .collect(Collectors.groupingBy(message -> message.dialog().farService()));
        assertThat(received).hasSize(BRANCHES).allSatisfy((branch, messages) -> {
            assertThat(messages)
                    .extracting(message -> Integer.valueOf(message.body().asText()))
                    .isEqualTo(IntStream.range(0, 20).boxed().toList());
            TestNode.say(messages.get(0).dialog(), "thanks, " + branch);
        });
        for (TestNode branch : branches) {
            assertThat(branch.texts(1)).containsExactly("thanks, " + branch.name);
            branch.drained();
        }
        assertThat(centre.rows("message")).isZero();
        assertThat(toCentre.faultsDone()).containsExactlyInAnyOrder(FaultyProxy.Fault.values());
    }
}
