package io.parley.engine.conformance;

import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Channel;
import io.parley.Dialog;
import io.parley.TransientBrokerException;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Step;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions at REPEATABLE READ and SERIALIZABLE, while others commit what their snapshots do not show. */
class IsolationTest extends Conformance {
    @ParameterizedTest
    @ValueSource(ints = {TRANSACTION_REPEATABLE_READ, TRANSACTION_SERIALIZABLE})
    void everythingButReceivingWorks(int level) {
        ddl("CREATE TOPIC News FROM SERVICE Client ON CONTRACT Talk;"
                + " CREATE SUBSCRIPTION Reader ON TOPIC News TO SERVICE 'Server';");
        Talk talk = open();
        Channel channel = broker().channel("Client", "Server", "Talk");
        channel.send(note("key 1").withKey("key"));

        snapshot(level);
        one.run(() -> {
            record("written");
            send(newDialog().lifetime(Duration.ofHours(1)).begin(), "new").end();
            send(talk.client(), "old").setTimer(Duration.ZERO);
            channel.send(note("key 2").withKey("key").withDeduplicationId("id"));
            broker().topic("News").publish(note("news"));
        });
        one.commit();

        assertThat(ledger()).containsExactly("written");
        assertThat(drain(CLIENT)).containsExactly("timer");
        assertThat(drain(SERVER))
                .containsExactlyInAnyOrder("new", "end", "old", "key 1", "key 2", "news")
                .containsSubsequence("key 1", "key 2");
    }

    @Test
    void aReceiverThatHasEmptiedTheDialogMeanwhileIsNoConflict() {
        Dialog dialog = send(begin(), "a");
        snapshot(TRANSACTION_SERIALIZABLE);
        assertThat(drain(SERVER)).containsExactly("a");

        one.run(() -> send(dialog, "b"));
        one.commit();

        assertThat(drain(SERVER)).containsExactly("b");
    }

    @Test
    void anotherSendOnTheDialogOrKeyIsAConflictThatCanBeRunAgain() {
        Dialog dialog = open().client();
        Channel channel = broker().channel("Client", "Server", "Talk");

        follows(kind == DatabaseKind.POSTGRESQL, () -> send(dialog, "a"), () -> send(dialog, "b"));
        assertThat(drain(SERVER)).containsExactly("a", "b");

        for (String round : List.of("new key", "known key")) {
            follows(
                    kind == DatabaseKind.POSTGRESQL || (kind.isMysql() && round.equals("new key")),
                    () -> channel.send(note("c").withKey("key")),
                    () -> channel.send(note("d").withKey("key")));
            assertThat(drain(SERVER)).as(round).containsExactly("c", "d");
        }

        Step once = () -> channel.send(note("e").withDeduplicationId("id"));
        follows(kind == DatabaseKind.POSTGRESQL, once, once);
        assertThat(drain(SERVER)).containsExactly("e");
    }

    @Test
    void soIsEndingASideOrChangingDefinitionsThatTheSnapshotShowsAsTheyWere() {
        Talk talk = open();
        send(talk.server(), "received meanwhile");

        conflicts(() -> assertThat(queue(CLIENT).receive(1)).hasSize(1), talk.client()::end);
        conflicts(() -> ddl("CREATE QUEUE Second"), () -> ddl("CREATE QUEUE Third"));

        assertThat(deadLetters()).isEmpty();
        restart();
        assertThat(drain("Second")).isEqualTo(drain("Third"));
    }

    @Test
    void anOpenSenderHoldsUpNoOtherDialog() {
        assumeTrue(kind.isShared(), "On Derby such a transaction's own reads lock");
        List<Talk> talks = Stream.generate(this::open).limit(12).toList();
        Channel channel = broker().channel("Client", "Server", "Talk");
        BiConsumer<String, List<Talk>> work = (who, own) -> {
            for (Talk talk : own) {
                send(talk.client(), who).setTimer(Duration.ofHours(1));
                send(talk.server(), who).end();
                talk.client().end();
                send(newDialog().groupKey(who + talk.hashCode()).begin(), who);
                channel.send(note(who).withKey(who + talk.hashCode()).withDeduplicationId(who + talk.hashCode()));
            }
        };
        snapshot(TRANSACTION_REPEATABLE_READ);
        one.run(() -> work.accept("open", talks.subList(0, 6)));

        other.run(() -> work.accept("beside", talks.subList(6, 12)));
        other.commit();

        assertThat(drain(SERVER)).hasSize(12).containsOnly("beside");
    }

    @Test
    void aChangeOfDefinitionsIsAConflictToo() {
        Dialog dialog = open().client();
        ddl("CREATE QUEUE Second; CREATE QUEUE Third;");

        conflicts(() -> ddl("ALTER SERVICE Server ON QUEUE Second"), () -> send(dialog, "a"));
        assertThat(drain("Second")).containsExactly("a");

        conflicts(() -> ddl("ALTER SERVICE Server ON QUEUE Third"), () -> send(begin(), "b"));
        assertThat(drain("Third")).containsExactly("b");
    }

    @Test
    void anEndLosesNeitherAMessageNorADialogThatItCannotSee() {
        Talk talk = open();
        send(talk.server(), "seen");
        snapshot(TRANSACTION_REPEATABLE_READ);
        send(talk.server(), "unseen");
        Talk joined = open(newDialog().relatedTo(talk.client()));

        one.run(talk.client()::end);
        one.commit();
        settle();

        send(joined.server(), "reply");
        assertThat(drain(CLIENT)).containsExactly("reply");
        snapshot(TRANSACTION_SERIALIZABLE);
        one.run(() -> List.of(talk.server(), joined.client(), joined.server()).forEach(Dialog::end));
        one.commit();
        assertOnlyDeadLettersAreLeft("seen", "unseen");
    }

    @Test
    void receivingAndWithSnapshotsDdlThatChangesDialogsAreRefusedByName() {
        send(begin(), "a");
        snapshot(TRANSACTION_REPEATABLE_READ);

        assertRefused(0, () -> one.run(() -> queue(SERVER).receive(1)), "isolation level READ COMMITTED");
        if (kind.isShared()) {
            assertRefused(0, () -> one.run(() -> ddl("DROP SERVICE Server")), "isolation level READ COMMITTED");
        }

        one.rollback();
        assertThat(drain(SERVER)).containsExactly("a");
    }

    @Test
    void sendersThatRetryLoseAndRepeatNothingBesideReaders() {
        var probe = new Probe();
        activate(new ReaderSettings(SERVER, 2, 100, 1, 0), probe);
        Dialog shared = begin();
        List<Pending<Void>> senders = IntStream.range(0, 3)
                .mapToObj(sender -> platform.newSession().<Void>start(() -> {
                    platform.transactionManager().rollback();
                    for (int n = 10; n < 30; n++) {
                        String text = sender + " " + n;
                        retrying(() -> {
                            send(shared, "dialog " + text);
                            broker().channel("Client", "Server", "Talk")
                                    .send(note("key " + text).withKey("key " + sender));
                        });
                    }
                    return null;
                }))
                .toList();

        senders.forEach(Pending::result);
        settle();

        assertThat(probe.calls).hasSize(120).doesNotHaveDuplicates();
        assertThat(probe.calls.stream().collect(Collectors.groupingBy(call -> call.replaceFirst("\\d+$", ""))))
                .allSatisfy((name, calls) -> assertThat(calls).isSorted());
    }

    /** Derby has no snapshots, so there the later step simply follows the earlier. */
    private void conflicts(Step meanwhile, Step late) {
        follows(kind.isShared(), meanwhile, late);
    }

    private void follows(boolean afterAConflict, Step meanwhile, Step late) {
        snapshot(TRANSACTION_REPEATABLE_READ);
        platform.commit(meanwhile);
        if (afterAConflict) {
            assertThatThrownBy(() -> one.run(late))
                    .satisfies(e -> assertThat(e instanceof ScriptException ? e.getCause() : e)
                            .isInstanceOf(TransientBrokerException.class))
                    .hasMessageContainingAll("run it again", "isolation level");
            one.rollback();
            snapshot(TRANSACTION_REPEATABLE_READ);
        }
        one.run(late);
        one.commit();
    }

    private void retrying(Step work) throws Exception {
        while (true) {
            try {
                platform.commit(() -> {
                    isolate(TRANSACTION_SERIALIZABLE);
                    work.run();
                });
                return;
            } catch (Exception e) {
                if (!SqlFailures.isLostRace(e)) {
                    throw e;
                }
            }
        }
    }

    private void snapshot(int level) {
        one.run(() -> isolate(level));
    }

    private void isolate(int level) throws SQLException {
        try (Connection connection = platform.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            connection.setTransactionIsolation(level);
            statement.execute(kind.sql("SELECT version FROM parley.schema_version"));
        }
    }

    @Test
    void aNamedMessageThatTheSnapshotLacksIsCancelledOrReplacedAllTheSame() {
        Channel channel = broker().channel("Client", "Server", "Talk");
        Duration day = Duration.ofDays(1);

        conflicts(() -> channel.schedule("a", note("cancelled").withDelay(day)), () -> channel.cancel("a"));
        conflicts(
                () -> channel.schedule("b", note("replaced").withDelay(day)),
                () -> channel.schedule("b", note("last").withDelay(day)));
        snapshot(TRANSACTION_REPEATABLE_READ);
        one.run(() -> channel.schedule("c", note("new").withDelay(day)));
        one.commit();

        advance(day.plusHours(1));
        assertThat(drain(SERVER)).containsExactlyInAnyOrder("last", "new");
    }
}
