package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.conformance.Proves;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.transport.wire.Wire.Packet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** No loss, duplicate or reordering in either direction, whatever happens on the way. */
class FaultsTest extends Network {
    private static final int DIALOGS = 8;
    private static final int MESSAGES = 40;

    @ParameterizedTest
    @OnEachDatabase
    @Proves("NET-4")
    void throughAProxyThatDropsCutsDelaysRepeatsAndCorruptsTls(DatabaseKind kind) throws IOException {
        TestNode a = node("a", kind).tls();
        TestNode b = node("b", kind).tls().trust(a);
        secure(a.trust(b), b);
        byteFaults(a, b);
    }

    @Test
    @Proves("NET-4")
    void throughTheSameProxyInPlainText() throws IOException {
        byteFaults(node("a").plain(), node("b", DatabaseKind.POSTGRESQL).plain());
    }

    @Test
    @Proves({"FWD-1", "FWD-2"})
    void throughAForwarderWithPacketsLostRepeatedAndOvertakenOnEveryLeg() throws IOException {
        TestNode a = node("a", DatabaseKind.POSTGRESQL).plain();
        TestNode b = node("b").plain();
        TestNode middle =
                node("middle").plain().sql("ALTER ENDPOINT E FOR SERVICE_BROKER (MESSAGE_FORWARDING = ENABLED)");
        secure(a, b);
        a.route("b", shuffling(middle));
        b.route("a", shuffling(middle));
        middle.route("a", shuffling(a)).route("b", shuffling(b));

        converse(a, b);
        assertThat(middle.transport().forwardedTotal()).isPositive();
        assertThat(middle.rows("remote_dialog") + middle.rows("message") + middle.rows("transmission"))
                .isZero();
    }

    private void byteFaults(TestNode a, TestNode b) throws IOException {
        FaultyProxy toB = proxyTo(b);
        FaultyProxy toA = proxyTo(a);
        List.of(toA, toB).forEach(proxy -> proxy.faults(0.04));
        a.route("b", toB.address());
        b.route("a", toA.address());
        do {
            converse(a, b);
        } while (toA.faultsDone().size() + toB.faultsDone().size() < 2 * FaultyProxy.Fault.values().length);
        assertThat(b.transport().audit().total(SecurityAudit.Kind.CORRUPT_FRAME)
                        + a.transport().audit().total(SecurityAudit.Kind.CORRUPT_FRAME))
                .isPositive();
    }

    private String shuffling(TestNode to) throws IOException {
        var random = new Random(to.name.hashCode());
        var late = new ConcurrentHashMap<Boolean, Packet>();
        FaultyProxy proxy = proxyTo(to);
        proxy.packets(packet -> switch (random.nextInt(30)) {
            case 0 -> List.of();
            case 1 -> List.of(packet, packet);
            case 2 -> Stream.ofNullable(late.put(packet.getReturning(), packet)).toList();
            case 3 ->
                Stream.concat(Stream.of(packet), Stream.ofNullable(late.get(packet.getReturning())))
                        .toList();
            default -> List.of(packet);
        });
        return proxy.address();
    }

    /** The target echoes each request as it comes, and the initiators end when they have all echoes. */
    private static void converse(TestNode a, TestNode b) {
        boolean sealed = a.value("SELECT CERT_ID('mine')") != null;
        List<Dialog> dialogs = Stream.generate(
                        () -> a.dialogTo("b").encryption(sealed).begin())
                .limit(DIALOGS)
                .toList();
        Map<UUID, List<String>> requests = new HashMap<>();
        var echoing = CompletableFuture.runAsync(
                () -> {
                    for (int i = 0; i < DIALOGS * MESSAGES; i++) {
                        ReceivedMessage request = b.receive();
                        String text = request.body().asText();
                        requests.computeIfAbsent(request.dialog().conversationId(), any -> new ArrayList<>())
                                .add(text.strip());
                        TestNode.say(request.dialog(), text.strip());
                    }
                },
                task -> new Thread(task, "echo").start());
        for (int number = 0; number < MESSAGES; number++) {
            String text = number + " ".repeat(number == 7 ? 30_000 : number);
            dialogs.forEach(dialog -> TestNode.say(dialog, text));
        }
        Map<UUID, List<String>> echoes = a.receive(DIALOGS * MESSAGES).stream()
                .collect(Collectors.groupingBy(
                        echo -> echo.dialog().conversationId(),
                        Collectors.mapping(echo -> echo.body().asText(), Collectors.toList())));
        echoing.join();

        List<String> expected =
                IntStream.range(0, MESSAGES).mapToObj(String::valueOf).toList();
        assertThat(requests.values()).hasSize(DIALOGS).containsOnly(expected);
        assertThat(echoes).isEqualTo(requests);
        dialogs.forEach(Dialog::end);
        for (ReceivedMessage end : b.receive(DIALOGS)) {
            assertThat(end.type()).isEqualTo(MessageTypes.END_DIALOG);
            end.dialog().end();
        }
        for (TestNode node : List.of(a, b)) {
            node.awaitRows("side", 0);
            assertThat(node.rows("message") + node.rows("transmission")).isZero();
            assertThat(node.deadLetters()).isEmpty();
        }
    }
}
