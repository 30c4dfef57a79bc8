package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One broker's database goes back in time unnoticed, and no message is lost in silence. */
@ParameterizedClass
@OnEachDatabase
class WentBackTest extends Network {
    @Parameter
    DatabaseKind kind;

    private TestNode a;
    private TestNode b;
    private FaultyProxy toB;

    @BeforeEach
    void connect() throws IOException {
        a = node("a", kind).plain();
        b = node("b", kind).plain();
        toB = proxyTo(b);
        toB.packets(List::of);
        a.route("b", toB.address());
        b.route("a", proxyTo(a).address());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void messagesThatReuseNumbersBecomeDeadLettersEvenWithTheSameBodies(int count) {
        Dialog dialog = delivered("first");
        Backup backup = keep(new Backup(a));
        deliver(dialog, "pay 10", "pay 10");
        backup.restore();

        TestNode.say(again(dialog), Collections.nCopies(count, "pay 10").toArray(String[]::new));

        assertBothFail();
        assertThat(deadLetters(a)).hasSize(count).containsOnly("pay 10");
        assertThat(a.deadLetters()).allMatch(letter -> letter.reason().contains("may have been delivered"));
        assertThat(b.rows("message WHERE type_name = 'Text'")).isZero();
    }

    @Test
    void theReceiverTakesNothingThatFollowsAnotherMessageThanItHas() {
        secure(a, b);
        Dialog dialog = delivered("first");
        Backup backup = keep(new Backup(a));
        deliver(dialog, "lost");
        backup.restore();
        toB.packets(packet -> packet.getReturning() ? List.of() : List.of(packet));

        TestNode.say(again(dialog), "takes its number", "next in line");

        assertThat(b.errorCode()).isEqualTo(-9720);
        toB.packets(List::of);
        assertThat(a.errorCode()).isEqualTo(-9720);
        assertThat(deadLetters(a)).containsExactly("takes its number", "next in line");
        assertThat(b.rows("message WHERE type_name = 'Text'")).isZero();
    }

    @Test
    void aSenderThatLostOnlyAcknowledgementsGoesOn() {
        Dialog dialog = delivered("first");
        toB.redirect(() -> 0);
        TestNode.say(dialog, "1", "2");
        Backup backup = keep(new Backup(a));
        toB.redirect(b::port);
        assertThat(b.texts(2)).containsExactly("1", "2");
        a.drained();
        backup.restore();

        deliver(dialog, "3");
        assertThat(a.deadLetters()).isEmpty();
        assertThat(a.rows("remote_dialog WHERE fault_number <> 0")).isZero();
    }

    @Test
    void aTargetThatReusesNumbersFailsTheDialogToo() {
        a.send("b", "request");
        Dialog target = b.receive().dialog();
        Backup backup = keep(new Backup(b));
        TestNode.say(b.connection().dialog(target.handle()), "yes");
        assertThat(a.texts(1)).containsExactly("yes");
        backup.restore();

        TestNode.say(b.connection().dialog(target.handle()), "no");

        assertBothFail();
        assertThat(deadLetters(b)).containsExactly("no");
    }

    @Test
    void theFragmentsOfTwoMessagesAreNeverJoined() {
        Dialog dialog = delivered("first");
        Backup backup = keep(new Backup(a));
        toB.packets(packet -> packet.getLabel().getPosition().getFragment() < 2 ? List.of(packet) : List.of());
        again(dialog).send(TestNode.TEXT, longBody("x"));
        b.awaitRows("remote_dialog WHERE next_fragment = 2", 1);
        backup.restore();
        toB.packets(List::of);

        again(dialog).send(TestNode.TEXT, longBody("y"));

        assertBothFail();
        assertThat(deadLetters(a)).containsExactly(longBody("y").asText());
        assertThat(b.rows("message WHERE type_name = 'Text'")).isZero();
    }

    @Test
    void aReceiverThatLostOnlyFragmentsGetsThemAgain() {
        Dialog dialog = delivered("first");
        Backup backup = keep(new Backup(b));
        toB.packets(packet -> packet.getLabel().getPosition().getFragment() < 2 ? List.of(packet) : List.of());
        dialog.send(TestNode.TEXT, longBody("x"));
        b.awaitRows("remote_dialog WHERE next_fragment = 2", 1);
        awaitStatus(dialog, 9753);
        backup.restore();
        toB.packets(List::of);

        assertThat(b.texts(1)).containsExactly(longBody("x").asText());
    }

    @Test
    void aReceiverThatLostWhatItAcknowledgedFailsTheDialogAtTheNextMessage() {
        Dialog dialog = delivered("first");
        Backup backup = keep(new Backup(b));
        deliver(dialog, "lost");
        backup.restore();

        TestNode.say(dialog, "next");

        assertBothFail();
        assertThat(deadLetters(a)).containsExactly("next");
    }

    @Test
    void aDialogOnWhichBothSidesWaitFailsWithinHalfAnHour() {
        Dialog dialog = delivered("first");
        Backup backup = keep(new Backup(b));
        deliver(dialog, "a request that is lost");
        backup.restore();
        a.send("b", "so that there is a connection");
        b.receive();
        a.drained();

        skip(Duration.ofMinutes(16));
        skip(Duration.ofMinutes(15));

        assertBothFail();
    }

    @Test
    void aDialogThatTheReceiverHasLostWholeFailsWithoutAnotherMessage() {
        Backup backup = keep(new Backup(b));
        delivered("a request that is lost");
        backup.restore();

        eventually(() -> {
            skip(Duration.ofMinutes(1));
            assertThat(a.rows("side_signal")).isOne();
        });

        assertThat(a.errorCode()).isEqualTo(-8462);
    }

    @Test
    void anIdleDialogThatHasLostNothingStaysOpen() {
        Dialog dialog = delivered("first");
        var answers = new AtomicInteger();
        toB.packets(packet -> {
            answers.addAndGet(packet.getReturning() ? 1 : 0);
            return List.of(packet);
        });
        eventually(() -> {
            skip(Duration.ofMinutes(10));
            assertThat(answers).hasValueGreaterThan(1);
        });

        deliver(dialog, "still open");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatIsSentOnADialogThatThePeerHasClosedOrForgottenIsKept(boolean forgotten) {
        Dialog dialog = delivered("first");
        Backup backup = keep(new Backup(a));
        TestNode.say(again(dialog), "lost").end();
        b.receive(2).get(0).dialog().end();
        b.awaitRows("remote_dialog WHERE confirmed_at > 0", 1);
        if (forgotten) {
            b.engine().clock().advance(Duration.ofMinutes(31));
            b.awaitRows("remote_dialog", 0);
        }
        backup.restore();
        a.engine().clock().advance(Duration.ofMinutes(forgotten ? 31 : 0));

        a.platform.inTransaction(() -> {
            TestNode.say(again(dialog), "takes its number").end();
            return true;
        });

        a.awaitRows("side", 0);
        assertThat(deadLetters(a)).containsExactly("takes its number");
        assertThat(a.deadLetters())
                .anyMatch(letter -> letter.reason().contains("may have been delivered"))
                .anyMatch(letter -> letter.message().type().equals(MessageTypes.ERROR));
        b.awaitAudit(
                forgotten ? SecurityAudit.Kind.UNDELIVERABLE : SecurityAudit.Kind.MESSAGE_REFUSED,
                forgotten ? 8462 : 9720);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ERROR_BROKER_CONVERSATIONS", "NEW_BROKER"})
    void whatWaitedInTheBackupIsNotSaidToHaveNeverArrived(String choice) {
        a.sql("DROP ROUTE to_b").send("b", "pay").end();
        Backup backup = keep(new Backup(a));
        a.route(b);
        assertThat(b.texts(1)).containsExactly("pay");
        backup.restore();

        a.sql("ALTER DATABASE CURRENT SET " + choice);

        assertThat(deadLetters(a)).containsExactly("pay");
        assertThat(a.deadLetters())
                .anyMatch(letter -> letter.reason().contains("may have been delivered"))
                .noneMatch(letter -> letter.reason().contains("never delivered"));
        assertThat(a.rows("side")).isZero();
    }

    @Test
    void aMessageThatIsRepeatedAfterItsTombstoneCanBeSetAsideBesideTheFirst() {
        Dialog dialog = a.sql("DROP ROUTE to_b").send("b", "pay");
        dialog.end();
        Backup backup = keep(new Backup(a));
        a.route(b);
        endUnread(dialog);
        b.awaitRows("remote_dialog WHERE confirmed_at > 0", 1);
        b.engine().clock().advance(Duration.ofMinutes(31));
        b.awaitRows("remote_dialog", 0);

        backup.restore();
        a.engine().clock().advance(Duration.ofMinutes(31));
        a.route(b);
        endUnread(dialog);

        assertThat(deadLetters(b)).containsExactly("pay", "pay");
    }

    private void endUnread(Dialog dialog) {
        b.awaitRows("side_signal", 1);
        a.drained();
        b.connection()
                .findDialog(dialog.conversationId(), Side.TARGET)
                .orElseThrow()
                .end();
    }

    @Test
    void aReplyToAMessageThatItsSenderHasLostComesBack() {
        Dialog dialog = a.dialogTo("b").encryption(false).begin();
        Backup backup = keep(new Backup(a));
        TestNode.say(again(dialog), "request");
        Dialog target = b.receive().dialog();
        backup.restore();

        TestNode.say(target, "reply");

        assertThat(b.errorCode()).isEqualTo(-9720);
        assertThat(deadLetters(b)).containsExactly("reply");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChannelKeepsWhatItCannotDeliverAndGoesOnWithANewDialog(boolean receiverWentBack) {
        sendKeyed("first");
        b.receive();
        a.drained();
        Backup backup = keep(new Backup(receiverWentBack ? b : a));
        sendKeyed("lost");
        b.receive();
        a.drained();
        backup.restore();

        sendKeyed("in doubt");
        assertThat(deadLetters(a)).containsExactly("in doubt");
        b.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 9720);

        sendKeyed("afterwards");
        List<String> received = new ArrayList<>();
        eventually(() -> {
            skip(Duration.ofSeconds(2));
            b.platform
                    .inTransaction(() -> b.connection().queue("Q").receive(1))
                    .forEach(message -> received.add(message.body().asText()));
            assertThat(received).containsExactly("afterwards");
        });
    }

    private Dialog delivered(String text) {
        Dialog dialog = a.send("b");
        deliver(dialog, text);
        return dialog;
    }

    private void deliver(Dialog dialog, String... texts) {
        TestNode.say(again(dialog), texts);
        assertThat(b.texts(texts.length)).containsExactly(texts);
        a.drained();
    }

    /** The initiator's side, for the engine that runs now. */
    private Dialog again(Dialog dialog) {
        return a.connection().dialog(dialog.handle());
    }

    private void sendKeyed(String text) {
        a.connection()
                .channel("a", "b", "C")
                .send(Message.of(TestNode.TEXT, Body.text(text)).withKey("k"));
    }

    private void skip(Duration time) {
        List.of(a, b).forEach(node -> node.engine().clock().advance(time));
    }

    private void assertBothFail() {
        assertThat(a.errorCode()).isEqualTo(-9720);
        assertThat(b.errorCode()).isEqualTo(-9720);
    }

    private static List<String> deadLetters(TestNode node) {
        node.drained();
        return node.deadLetters().stream()
                .filter(letter -> letter.message().type().equals(TestNode.TEXT))
                .map(letter -> letter.message().body().asText())
                .toList();
    }

    private static Body longBody(String letter) {
        return Body.text(letter.repeat(3 * Pieces.FRAGMENT));
    }
}
