package io.parley.engine.store.mysql;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.MessageRows;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import io.parley.engine.testing.Unchecked;
import jakarta.transaction.RollbackException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What MySQL, MariaDB and their drivers do that no other database does. */
class MysqlTrapsTest extends Conformance {
    @Override
    @BeforeEach
    protected void startBroker() throws Exception {
        assumeTrue(kind.isMysql());
        super.startBroker();
    }

    @Test
    void namesKeysAndIdsThatTheUsualCollationsTakeForOneStayApart() {
        List<String> texts = List.of("a", "A", "á", "a ", "😀", "😁");
        for (String text : texts) {
            ddl("CREATE CONTRACT [c" + text.replace(' ', '_') + "] (Note SENT BY ANY)");
            broker().channel("Client", "Server", "Talk")
                    .send(note(text).withKey(text).withDeduplicationId(text));
        }
        restart();

        assertThat(database.column("SELECT DISTINCT message_key FROM parley.message WHERE place >= 0"))
                .containsExactlyInAnyOrderElementsOf(texts);
        assertThat(database.column("SELECT name FROM parley.service_contracts WHERE name = 'ca'"))
                .containsExactly("ca");
        for (String text : texts) {
            assertThat(take(SERVER))
                    .extracting(message -> message.key().orElseThrow())
                    .containsExactly(text);
        }
    }

    @Test
    void aBatchOfTheLongestRowsPassesThePacket() {
        var quotes = new byte[Bodies.MAX_INLINE];
        Arrays.fill(quotes, (byte) '\'');
        Message longest = Message.of("Note", Body.bytes(quotes))
                .withHeaders(
                        IntStream.range(0, 7).boxed().collect(Collectors.toMap(i -> "h" + i, i -> "€".repeat(2000))));

        begin().sendAll(Collections.nCopies(300, longest));

        assertThat(take(SERVER))
                .hasSize(300)
                .allSatisfy(message -> assertThat(message.body().asBytes()).isEqualTo(quotes));
    }

    @Test
    void theLongestRowOfTheOutboxIsMovedAndALongerOneIsRefused() {
        String insert =
                "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body) VALUES ('Client', 'Server', 'Talk', 'Note', REPEAT('a', %d))";
        assertThatThrownBy(() -> database.execute(insert.formatted(16_000_001)))
                .hasStackTraceContaining("at_most_16_mb");

        database.execute(insert.formatted(16_000_000));
        settle();

        assertThat(take(SERVER)).extracting(message -> message.body().length()).containsExactly(16_000_000L);
    }

    @Test
    void aTriggersErrorIsTheMessagesFaultAndNoOutage() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        activate(
                SERVER,
                new Probe(message -> platform.update("SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'No credit'")));

        send(begin(), "a");

        assertThat(failures())
                .extracting(FailedMessage::state, FailedMessage::attempts)
                .containsExactly(tuple(FailedMessage.State.PARKED, 1));
    }

    @Test
    void aSnapshotThatTheSessionDoesNotShowRepeatsNoMessage() {
        Dialog target = target(send(begin(), "a"));
        one.run(() -> {
            platform.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            assertThat(queue(SERVER).peek(1)).hasSize(1);
        });
        assertThat(drain(SERVER)).containsExactly("a");

        assertRefused(1205, () -> one.run(() -> queue(SERVER).receive(target, 1)), "isolation level");
    }

    @Test
    void aTakeThatDoesNotMatchOrFindsTheGateShutLocksNoGroup() {
        Dialog target = target(send(begin(), "a"));
        StoredSide side = engine.store()
                .inTransaction(own -> own.sides().find(target.handle()).orElseThrow());
        LongConsumer take = place -> engine.store().<Object>inTransaction(own -> {
            var request = new Claim.Request(
                    side.queueId(),
                    own.catalog().known().version(),
                    engine.clock().millis(),
                    1);
            Object[] values = Columns.ofTake(new MessageRows.Wanted(side, place, false), request);
            return assertThat(own.sql().query("CALL parley.take(0, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row -> true, values))
                    .hasSize(0);
        });

        one.run(() -> take.accept(1));
        other.run(() -> engine.store().inTransaction(own -> {
            own.locks().excludeOthers();
            return true;
        }));
        one.run(() -> take.accept(0));

        assertThat(take(other, SERVER)).containsExactly("a");
    }

    @Test
    void workThatIsUndoneDuringTheCommitIsNoticed() {
        Dialog dialog = begin();

        assertThatThrownBy(() -> platform.commit(() -> {
                    send(dialog, "a");
                    platform.beforeCommit(() -> {
                        Unchecked.call(() -> platform.update("ROLLBACK"));
                        record("without its message");
                    });
                }))
                .isInstanceOf(RollbackException.class);

        assertThat(ledger()).isEmpty();
    }

    @Test
    void aReceiveThatFoundItsGroupBusyHoldsUpNoChangeOfDefinitions() {
        Dialog target = target(send(begin(), "a"));
        assertThat(take(other, SERVER)).containsExactly("a");
        assertThat(one.call(() -> queue(SERVER).receive(target, 1, Duration.ofMillis(50))))
                .isEmpty();
        other.rollback();

        ddl("CREATE QUEUE Second; ALTER SERVICE Server ON QUEUE Second");

        advance(ofHours(1));
        assertThat(drain("Second")).containsExactly("a");
    }

    @Test
    void aSenderThatTakesOverARolledBackKeyAndIdHoldsUpNoOther() {
        Channel channel = broker().channel("Client", "Server", "Talk");
        for (Message contested : List.of(note("key").withKey("key"), note("id").withDeduplicationId("id"))) {
            one.run(() -> channel.send(contested));
            Pending<Void> waiter = other.blocked(() -> channel.send(contested));
            one.rollback();
            waiter.result();

            one.run(() -> IntStream.range(0, 30)
                    .forEach(i -> channel.send(note("beside").withKey("k" + i).withDeduplicationId("i" + i))));
            one.rollback();
            other.commit();
        }

        assertThat(drain(SERVER)).containsExactly("key", "id");
    }

    @Test
    void aChangeOfDefinitionsWaitsForAPreparedTransaction() {
        try (TestDatabase xa = TestDatabase.at(database.url())) {
            List.of(
                            "XA START 'x'",
                            "CALL parley.acquire('GATE', NULL, 0, NULL, 5, 5, false, 1)",
                            "DELETE FROM parley.witness WHERE id = 1",
                            "INSERT INTO ledger VALUES ('row')",
                            "XA END 'x'",
                            "XA PREPARE 'x'")
                    .forEach(xa::execute);
            try {
                Pending<Void> change = one.blocked(() -> ddl("DROP SERVICE Server"));
                assertThat(change.isDone()).isFalse();
            } finally {
                xa.execute("XA COMMIT 'x'");
            }
        }
    }

    @Test
    void aSenderWithAnOldSnapshotLeavesTheServersDefinitionsAlone() {
        Dialog dialog = open().client();
        one.run(() -> {
            platform.update("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            assertThat(queue(SERVER).peek(1)).isEmpty();
        });
        ddl("CREATE QUEUE Later");

        one.run(() -> send(dialog, "a"));

        assertThat(engine.store().catalog().queue("Later")).isPresent();
        one.commit();
        assertThat(drain(SERVER)).containsExactly("a");
    }

    @Test
    void aSessionThatIsKilledUnderAHandlerUsesUpNoAttempt() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        var first = new AtomicBoolean(true);
        var probe = new Probe(message -> platform.update(first.getAndSet(false) ? "KILL CONNECTION_ID()" : "DO 1"));
        activate(SERVER, probe);

        send(begin(), "a");

        advance(ofHours(1));
        assertThat(probe.attempts).containsExactly(1, 1);
        assertThat(failures()).isEmpty();
    }

    @Test
    void readingWhatIsNotCommittedIsRefused() {
        one.run(() -> {
            platform.update("SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED");
            assertRefused(0, this::begin, "READ UNCOMMITTED");
        });
    }

    @Test
    void theSessionIsLeftAsTheApplicationHadIt() {
        Dialog held = open().client();
        other.run(() -> send(held, "other"));
        one.run(() -> {
            platform.update("SET SESSION innodb_lock_wait_timeout = 7");
            platform.update("DO LAST_INSERT_ID(42)");
            send(begin(), "a", "b");
            assertThat(engine.store()
                            .inTransaction(own -> own.sides().tryLock(held.handle()))
                            .isPresent())
                    .isFalse();
            platform.update("INSERT INTO ledger VALUES (CONCAT_WS(' ', LAST_INSERT_ID(), @@innodb_lock_wait_timeout))");
        });
        one.commit();

        assertThat(ledger()).containsExactly("42 7");
    }

    @Test
    void aDatasourceWithTheServersOwnLevelSendsAndKeepsHouse() {
        String level = kind == DatabaseKind.MYSQL ? "transaction_isolation" : "tx_isolation";
        try (var host = new TestPlatform(
                        database, database.url() + "&sessionVariables=" + level + "=@@GLOBAL." + level);
                Engine plain = Engine.start(BY_HAND, host.host())) {
            Dialog dialog = plain.createConnection()
                    .newDialog("Client", "Server")
                    .contract("Talk")
                    .begin();
            host.commit(() -> send(dialog, "a", "b"));
            database.execute(
                    "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body_text) VALUES ('Client', 'Server', 'Talk', 'Note', 'c')");
            plain.runHousekeeping();

            assertRefused(
                    0,
                    () -> plain.activate(ReaderSettings.of(SERVER), Program.of(new Probe())),
                    "TRANSACTION_READ_COMMITTED");
            assertThat(drain(SERVER)).containsExactly("a", "b", "c");
        }
    }

    @Test
    void aSendAfterTheBrokersLastCheckLeavesNoWitness() {
        Dialog dialog = begin();

        platform.commit(() -> {
            send(dialog, "a");
            platform.beforeCommit(() -> platform.beforeCommit(() -> send(dialog, "b")));
        });
        advance(ofHours(1));

        assertThat(drain(SERVER)).containsExactly("a", "b");
        assertThat(database.rowCounts("parley")).containsEntry("witness", 0L);
    }
}
