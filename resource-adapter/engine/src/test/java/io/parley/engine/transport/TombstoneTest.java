package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.transport.wire.Wire.Packet;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A late duplicate never opens a dialog again. */
class TombstoneTest extends Network {
    private final List<Packet> recorded = new CopyOnWriteArrayList<>();
    private TestNode a;
    private TestNode b;
    private FaultyProxy toB;

    @BeforeEach
    void connect() throws IOException {
        a = node("a").plain();
        b = node("b").plain();
        toB = proxyTo(b);
        toB.packets(packet -> {
            if (packet.getLabel().hasPosition()) {
                recorded.add(packet);
            }
            return List.of(packet);
        });
        a.route("b", toB.address());
    }

    @Test
    void aTargetThatWasCleanedUpIsRememberedForAsLongAsTheInitiatorMayResend() {
        loseAcknowledgements(toB);
        Dialog dialog = a.send("b", "once");
        b.receive().dialog().endWithCleanup();
        a.close();
        b.engine().clock().advance(Duration.ofDays(3));
        eventually(() -> assertThat(b.rows(
                        "remote_dialog WHERE review_at > " + b.engine().clock().millis()))
                .isOne());

        toB.packets(List::of);
        a.start();
        a.engine().clock().advance(Duration.ofDays(3));
        a.drained();
        assertThat(b.rows("side")).isZero();
        assertThat(a.deadLetters()).isEmpty();

        TestNode.say(a.connection().dialog(dialog.handle()), "too late");
        assertThat(a.errorCode()).isEqualTo(-8462);
    }

    @Test
    void aReplayIsADuplicateWhileTheTombstoneStaysAndTooOldAfterwards() {
        a.send("b", "once").end();
        b.receive(2).get(0).dialog().end();
        b.awaitRows("remote_dialog WHERE confirmed_at > 0", 1);

        advance(Duration.ofMinutes(25));
        replayFirstPacket();
        b.awaitAudit(SecurityAudit.Kind.DUPLICATE, 11218);

        advance(Duration.ofMinutes(6));
        b.awaitRows("remote_dialog", 0);
        a.awaitRows("remote_dialog WHERE confirmed_at > 0", 0);
        replayFirstPacket();
        b.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 11290);
        assertThat(b.rows("side") + b.rows("message")).isZero();
    }

    @Test
    void aLostConfirmationIsAskedForAgain() {
        b.route(a);
        toB.packets(packet -> packet.getClear().getFinished() && !packet.getReturning() ? List.of() : List.of(packet));
        a.send("b", "once").end();
        b.receive(2).get(0).dialog().end();
        a.awaitRows("side", 0);
        assertThat(b.rows("remote_dialog WHERE confirmed_at = 0")).isOne();

        advance(Duration.ofMinutes(31));
        b.awaitRows("remote_dialog WHERE confirmed_at > 0", 1);
        advance(Duration.ofMinutes(31));
        b.awaitRows("remote_dialog", 0);
    }

    @Test
    void withoutAConfirmationTheTombstoneGoesHalfAnHourAfterTheLifetime() {
        TestNode.say(
                a.dialogTo("b").encryption(false).lifetime(Duration.ofHours(2)).begin(), "x");
        b.receive().dialog().endWithCleanup();
        a.close();
        b.engine().clock().advance(Duration.ofMinutes(145));
        eventually(() -> assertThat(b.rows(
                        "remote_dialog WHERE review_at > " + b.engine().clock().millis()))
                .isOne());
        b.engine().clock().advance(Duration.ofMinutes(6));
        b.awaitRows("remote_dialog", 0);
    }

    private void advance(Duration duration) {
        List.of(a, b).forEach(node -> node.engine().clock().advance(duration));
    }

    /** In the place of the packets of a new dialog, which is then forgotten. */
    private void replayFirstPacket() {
        var replayed = new CountDownLatch(1);
        toB.packets(packet -> {
            replayed.countDown();
            return packet.getReturning() ? List.of() : List.of(recorded.get(0));
        });
        Dialog carrier = a.send("b", "carrier");
        eventually(() -> assertThat(replayed.getCount()).isZero());
        carrier.endWithCleanup();
    }
}
