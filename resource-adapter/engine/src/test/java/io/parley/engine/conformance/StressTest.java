package io.parley.engine.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Step;
import io.parley.engine.testing.TestPlatform;
import jakarta.transaction.SystemException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Eight readers on each side, with failures, against senders who roll some of their work back. */
class StressTest extends Conformance {
    private static final EngineSettings POLLING = EngineSettings.DEFAULT.withPollInterval(ofMillis(200));
    private static final int SENDERS = 4;
    private static final int GROUPS_PER_SENDER = 4;
    private static final int DIALOGS_PER_GROUP = 2;
    private static final int MESSAGES = 10;

    private final Set<UUID> groupsInHandlers = ConcurrentHashMap.newKeySet();
    private final List<String> violations = new CopyOnWriteArrayList<>();
    private final Map<UUID, List<Long>> handled = new ConcurrentHashMap<>();

    @BeforeEach
    void retryQuickly() {
        for (String queue : List.of(SERVER, CLIENT)) {
            ddl("ALTER QUEUE " + queue + " WITH POISON_MESSAGE_HANDLING (RETRY_DELAY = 0.001, MAX_RETRY_DELAY = 0.01)");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void eachMessageIsHandledOnceInOrderAndNoGroupIsInTwoHandlers(int messagesPerTransaction) {
        restart(BY_HAND.withHousekeeping(true));
        startReaders(engine, platform, messagesPerTransaction);

        run(() -> LockSupport.parkNanos(ofMillis(10).toNanos()));
    }

    @Test
    void theSameHoldsWhileQueuesGoOffAndOnAndTheReadersChange() {
        restart(POLLING);
        startReaders(engine, platform, 1);
        var random = new Random(1);

        run(() -> {
            String queue = random.nextBoolean() ? SERVER : CLIENT;
            admin().pause(queue);
            ddl("ALTER QUEUE " + queue + " WITH ACTIVATION (MAX_QUEUE_READERS = " + (1 + random.nextInt(8)) + ")");
            admin().resume(queue);
            LockSupport.parkNanos(ofMillis(50).toNanos());
        });
    }

    @Test
    void theSameHoldsWithTwoServers() {
        assumeTrue(kind.isShared(), "Derby has one server");
        restart(POLLING);
        try (var host = new TestPlatform(database);
                Engine second = Engine.start(POLLING, host.host())) {
            startReaders(engine, platform, 1);
            startReaders(second, host, 3);

            run(() -> LockSupport.parkNanos(ofMillis(10).toNanos()));
        }
    }

    private void startReaders(Engine server, TestPlatform host, int messagesPerTransaction) {
        server.activate(
                new ReaderSettings(SERVER, 8, 100, messagesPerTransaction, 0),
                checking(host, message -> send(message.dialog(), "re " + label(message))));
        server.activate(new ReaderSettings(CLIENT, 8, 100, messagesPerTransaction, 0), checking(host, message -> {
            if (message.sequenceNumber() == MESSAGES - 1) {
                message.dialog().end();
            }
        }));
    }

    private void run(Runnable meanwhile) {
        List<Pending<Void>> senders = IntStream.range(0, SENDERS)
                .mapToObj(sender -> platform.newSession().start(((Step) () -> sendAll(sender)).asCallable()))
                .toList();
        while (!senders.stream().allMatch(Pending::isDone)) {
            meanwhile.run();
        }
        senders.forEach(Pending::result);

        int sides = 2 * SENDERS * GROUPS_PER_SENDER * DIALOGS_PER_GROUP;
        eventually(() ->
                assertThat(handled.values().stream().mapToInt(List::size).sum()).isEqualTo(sides * MESSAGES));
        assertThat(violations).isEmpty();
        assertThat(handled.values())
                .hasSize(sides)
                .containsOnly(LongStream.range(0, MESSAGES).boxed().toList());
        // Sides whose ends crossed wait for the reaper, which comes with the next poll.
        eventually(() -> {
            engine.runHousekeeping();
            assertThat(SharedDatabase.of(kind).leftovers()).isEmpty();
        });
        assertThat(ledger())
                .hasSize(sides * MESSAGES)
                .doesNotHaveDuplicates()
                .noneMatch(entry -> entry.contains("undone"));
    }

    private void sendAll(int sender) throws SystemException {
        platform.transactionManager().rollback();
        var random = new Random(sender);
        List<Dialog> dialogs = IntStream.range(0, GROUPS_PER_SENDER * DIALOGS_PER_GROUP)
                .mapToObj(i -> newDialog()
                        .groupKey(sender + "/" + i % GROUPS_PER_SENDER)
                        .begin())
                .toList();
        for (int number = 0; number < MESSAGES; number++) {
            for (Dialog dialog : dialogs) {
                if (random.nextInt(8) == 0) {
                    platform.rolledBack(() -> send(dialog, "undone"));
                }
                send(dialog, dialog.conversationId() + " " + number);
            }
        }
    }

    private Program checking(TestPlatform host, Probe.Behaviour reaction) {
        return Program.of(new Probe(message -> {
            if (!groupsInHandlers.add(message.conversationGroupId())) {
                violations.add("two handlers in group " + message.conversationGroupId());
            }
            try {
                host.update("INSERT INTO ledger VALUES (?)", label(message));
                reaction.handle(message);
                if (message.attempt() == 1 && Math.floorMod(label(message).hashCode(), 10) == 0) {
                    throw new IllegalStateException("one in ten fails once");
                }
                noteOrder(message);
            } finally {
                groupsInHandlers.remove(message.conversationGroupId());
            }
        }));
    }

    // Just before the commit the group is still locked, so this order is that of the commits.
    private void noteOrder(ReceivedMessage message) {
        platform.beforeCommit(
                () -> handled.computeIfAbsent(message.conversationHandle(), any -> new CopyOnWriteArrayList<>())
                        .add(message.sequenceNumber()));
    }
}
