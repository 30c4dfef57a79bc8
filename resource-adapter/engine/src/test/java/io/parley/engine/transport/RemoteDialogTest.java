package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerError;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.conformance.Proves;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.Session;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.transport.wire.Wire.Packet;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** A dialog with another broker behaves like a local one. */
class RemoteDialogTest extends Network {
    private TestNode a;
    private TestNode b;
    private FaultyProxy toB;

    private void connect(DatabaseKind kind) throws IOException {
        a = node("a", kind).plain();
        b = node("b", kind).plain();
        toB = proxyTo(b);
        toB.packets(List::of);
        a.route("b", toB.address());
        b.route(a);
    }

    @ParameterizedTest
    @OnEachDatabase
    @Proves({"NET-2", "NET-5", "RTE-6"})
    void aRequestIsAnsweredAndBothSidesEndLeavingOnlyTombstones(DatabaseKind kind) throws IOException {
        connect(kind);
        Dialog dialog = a.dialogTo("b").encryption(false).begin();
        dialog.send(Message.of(TestNode.XML, Body.xml("<é/>"))
                .withHeader("trace", "7")
                .withKey("k"));

        ReceivedMessage request = b.receive();
        assertThat(request.body().asText()).isEqualTo("<é/>");
        assertThat(request.headers()).containsExactly(Map.entry("trace", "7"));
        assertThat(request.key()).contains("k");
        assertThat(request.dialog().conversationId()).isEqualTo(dialog.conversationId());
        assertThat(request.dialog().farService()).isEqualTo("a");
        a.drained();
        assertThat(String.valueOf(a.value("SELECT far_broker_instance FROM sys.conversation_endpoints")))
                .isEqualToIgnoringCase(b.id().toString());
        TestNode.say(request.dialog(), "one", "two").end();

        assertThat(a.texts(2)).containsExactly("one", "two");
        assertThat(a.receive().type()).isEqualTo(MessageTypes.END_DIALOG);
        dialog.end();
        for (TestNode node : List.of(a, b)) {
            node.awaitRows("side", 0);
            node.drained();
            node.awaitRows("remote_dialog WHERE confirmed_at > 0", 1);
            assertThat(node.deadLetters()).isEmpty();
        }
    }

    @ParameterizedTest
    @OnEachDatabase
    void nothingLeavesBeforeItsTransactionCommits(DatabaseKind kind) throws IOException {
        connect(kind);
        toB.redirect(() -> 0);
        Dialog dialog = a.send("b", "committed");
        Session open = a.platform.newSession();
        open.run(() -> TestNode.say(dialog, "rolled back"));
        toB.redirect(b::port);
        assertThat(b.texts(1)).containsExactly("committed");
        a.send("b", "marker");
        assertThat(b.texts(1)).containsExactly("marker");

        open.rollback();
        TestNode.say(dialog, "second");
        assertThat(b.texts(1)).containsExactly("second");
        a.drained();
    }

    @ParameterizedTest
    @OnEachDatabase
    @Proves({"NET-3", "NET-8"})
    void messagesWaitForDaysAndAcrossRestartsOfBothBrokers(DatabaseKind kind) throws IOException {
        connect(kind);
        Dialog dialog = a.send("b", "0");
        assertThat(b.texts(1)).containsExactly("0");
        b.close();
        TestNode.say(dialog, "1", "2");
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("No connection to " + toB.address()));
        eventually(() -> assertThat(a.transport().addresses().get(0).failures()).isGreaterThan(2));

        a.close();
        a.start();
        b.start();
        List.of(a, b).forEach(node -> node.engine().clock().advance(Duration.ofDays(5)));
        assertThat(b.texts(2)).containsExactly("1", "2");
        a.drained();

        List.of(a, b).forEach(node -> node.engine().clock().advance(Duration.ofMinutes(2)));
        eventually(() -> assertThat(a.transport().connections()).isEmpty());
        TestNode.say(a.connection().dialog(dialog.handle()), "3");
        assertThat(b.texts(1)).containsExactly("3");
    }

    @Test
    @Proves("NET-3")
    void retriesBackOffFromTwoSecondsToAboutAMinute() {
        assertThat(IntStream.range(0, 8).mapToLong(failures -> NetworkSettings.DEFAULT.backOff(failures) / 1000))
                .containsExactly(2L, 4L, 8L, 16L, 32L, 64L, 64L, 64L);
    }

    @Test
    @Proves({"NET-2", "NET-4"})
    void withoutBareAcknowledgementsMessagesAreRepeatedUntilAReplyCarriesOne() throws IOException {
        connect(DatabaseKind.DERBY);
        loseAcknowledgements(toB);
        Dialog dialog = a.send("b", "1", "2", "3");
        Dialog target = b.receive(3).get(0).dialog();
        b.awaitAudit(SecurityAudit.Kind.DUPLICATE, 11218);
        awaitStatus(dialog, 9753);
        assertThat(a.rows("transmission")).isEqualTo(3);

        TestNode.say(target, "reply");
        a.drained();
        assertThat(b.rows("message")).isZero();
    }

    @Test
    @Proves("NET-2")
    void nothingIsAcknowledgedUnlessTheReceiverCommits() {
        TestDatabase database = keep(DatabaseKind.POSTGRESQL.newDatabase());
        b = server("b", database).withService("b").plain();
        a = node("a", DatabaseKind.POSTGRESQL).plain().route(b);
        database.execute("CREATE SEQUENCE tries");
        database.execute(
                "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM nextval('tries'); RAISE 'disk full'; END $$");
        database.execute(
                "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON parley.message INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse()");
        a.send("b", "order");
        eventually(() ->
                assertThat(database.number("SELECT last_value FROM tries")).isGreaterThan(1));
        assertThat(a.rows("transmission")).isOne();

        database.execute(
                "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NULL; END $$");
        assertThat(b.texts(1)).containsExactly("order");
        a.drained();
    }

    @Test
    void manyMessagesShareAPacketAndSeveralPacketsAreUnderWay() throws IOException {
        // A retry shrinks the window to one packet, so none may fall due before the test says.
        firstRetry = TIMEOUT.multipliedBy(5);
        connect(DatabaseKind.DERBY);
        Set<Long> starts = ConcurrentHashMap.newKeySet();
        toB.packets(packet -> {
            if (!packet.getLabel().hasPosition()) {
                return List.of(packet);
            }
            starts.add(packet.getLabel().getPosition().getSequence());
            return List.of();
        });
        a.send("b", IntStream.range(0, 3000).mapToObj(String::valueOf).toArray(String[]::new));
        eventually(() -> assertThat(starts).containsExactlyInAnyOrder(0L, 500L, 1000L, 1500L));

        toB.packets(List::of);
        a.engine().clock().advance(firstRetry);
        assertThat(b.texts(3000))
                .isEqualTo(IntStream.range(0, 3000).mapToObj(String::valueOf).toList());
    }

    @ParameterizedTest
    @OnEachDatabase
    @Proves("NET-5")
    void aRefusedMessageFailsBothSidesEvenIfTheFirstErrorIsLost(DatabaseKind kind) throws IOException {
        connect(kind);
        var lost = new AtomicBoolean();
        toB.packets(
                packet -> packet.getClear().hasFault() && !lost.getAndSet(true) ? List.<Packet>of() : List.of(packet));
        Dialog dialog = a.dialogTo("b").encryption(false).begin();
        dialog.sendAll(List.of(
                Message.of(TestNode.TEXT, Body.text("good")),
                Message.of(TestNode.XML, Body.text("<bad")),
                Message.of(TestNode.TEXT, Body.text("behind"))));

        assertThat(a.errorCode()).isEqualTo(-9615);
        assertThat(b.errorCode()).isEqualTo(-9616);
        assertThat(b.texts(1)).containsExactly("good");
        a.drained();
        assertThat(a.deadLetters())
                .extracting(letter -> letter.message().body().asText())
                .containsExactly("<bad", "behind");
    }

    @Test
    @Proves({"RTE-5", "PRM-3"})
    void aTargetThatWillNotHaveTheDialogAnswersWithAnError() throws IOException {
        connect(DatabaseKind.DERBY);
        a.connection().newDialog("a", "b").encryption(false).begin().send(MessageTypes.DEFAULT, Body.empty());
        assertThat(a.errorCode()).isEqualTo(-8408);

        a.route("absent", toB.address());
        TestNode.say(
                a.dialogTo("absent").encryption(false).brokerInstance(b.id()).begin(), "x");
        assertThat(a.errorCode()).isEqualTo(-8490);

        b.sql("REVOKE SEND ON SERVICE::b FROM public");
        a.send("b", "unwelcome").end();
        b.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 8494);
        eventually(() -> assertThat(a.deadLetters())
                .anyMatch(letter -> letter.message().body().length() == "unwelcome".length()));
        assertThat(b.rows("side")).isZero();
    }

    @Test
    @Proves({"RTE-1", "RTE-5", "NET-1", "NET-7"})
    void eachObstacleIsNamedAndMessagesGoOnOnceItIsRemoved() {
        a = node("a").sql("DROP ROUTE AutoCreatedLocal");
        b = node("b").plain();
        Dialog dialog = a.send("late", "waited");
        awaitStatus(dialog, 9750);
        a.route("late", b.address());
        awaitStatus(dialog, 9666);
        a.plain().sql("ALTER ENDPOINT E STATE = STOPPED");
        awaitStatus(dialog, 9748);
        eventually(() -> assertThat(a.port()).isZero());
        a.sql("ALTER ENDPOINT E STATE = STARTED");
        awaitStatus(dialog, 9793);
        b.sql("ALTER ENDPOINT E STATE = DISABLED");
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("DISABLED"));
        b.sql(
                "ALTER QUEUE Q WITH STATUS = OFF; CREATE SERVICE late ON QUEUE Q (C); GRANT SEND ON SERVICE::late TO public; ALTER ENDPOINT E STATE = STARTED");
        awaitStatus(dialog, 11219);
        b.sql("ALTER QUEUE Q WITH STATUS = ON");

        Dialog target = TestNode.say(b.receive().dialog(), "reply");
        eventually(() -> assertThat(dialog.transmissionStatus()).isEmpty());
        awaitStatus(target, 9750);
        b.route(a);
        assertThat(a.texts(1)).containsExactly("reply");
    }

    @ParameterizedTest
    @OnEachDatabase
    void anApplicationErrorOvertakesWhatWasNotSentYet(DatabaseKind kind) throws IOException {
        connect(kind);
        Dialog dialog = a.send("b", "first");
        Dialog target = b.receive().dialog();
        a.drained();
        toB.redirect(() -> 0);
        TestNode.say(dialog, "withdrawn").endWithError(7, "changed my mind");
        toB.redirect(b::port);

        assertThat(b.receive().error()).contains(new BrokerError(7, "changed my mind"));
        target.end();
        a.awaitRows("side", 0);
        assertThat(a.deadLetters())
                .singleElement()
                .satisfies(letter -> assertThat(letter.reason()).contains("may have been delivered"));
    }

    @ParameterizedTest
    @OnEachDatabase
    void whenBothEndAtOnceEachUndeliveredMessageIsOneDeadLetter(DatabaseKind kind) throws IOException {
        connect(kind);
        Dialog dialog = a.send("b", "first");
        Dialog target = b.receive().dialog();
        a.drained();
        List.of(a, b).forEach(node -> node.sql("ALTER DATABASE CURRENT SET DISABLE_BROKER"));
        TestNode.say(dialog, "from a").end();
        TestNode.say(target, "from b").end();
        List.of(a, b).forEach(node -> node.sql("ALTER DATABASE CURRENT SET ENABLE_BROKER"));

        for (TestNode node : List.of(a, b)) {
            node.awaitRows("side", 0);
            assertThat(node.deadLetters())
                    .extracting(letter -> letter.message().body().asText())
                    .containsExactly("from " + node.name);
        }
    }

    @Test
    @Proves("BRK-4")
    void thePeerHearsOfFailuresThatDdlCauses() throws IOException {
        connect(DatabaseKind.DERBY);
        a.send("b", "x");
        b.receive();
        a.sql("ALTER DATABASE CURRENT SET ERROR_BROKER_CONVERSATIONS");
        assertThat(a.errorCode()).isEqualTo(-9719);
        assertThat(b.errorCode()).isEqualTo(-9720);

        a.send("b", "y");
        b.receive();
        b.sql("DROP SERVICE b");
        assertThat(a.errorCode()).isEqualTo(-8470);
    }

    @Test
    void bothBrokersTrackTheLifetime() throws IOException {
        connect(DatabaseKind.DERBY);
        TestNode.say(
                a.dialogTo("b").encryption(false).lifetime(Duration.ofHours(1)).begin(), "x");
        b.receive();
        List.of(a, b).forEach(node -> node.engine().clock().advance(Duration.ofHours(1)));
        assertThat(List.of(a.errorCode(), b.errorCode())).containsOnly(-8489);
    }
}
