package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.compatibility.Fixture;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.transport.wire.Wire.Content;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** Dialogs with a broker that knows no stamps, and dialogs that began in version 1 of the schema. */
@ParameterizedClass
@OnEachDatabase
class OlderPeerTest extends Network {
    private static final String LONG = "x".repeat(3 * Pieces.FRAGMENT);

    @Parameter
    DatabaseKind kind;

    /** While set, the proxies take out of each packet what such a broker neither writes nor reads. */
    private volatile boolean older = true;

    @Test
    void aDialogGoesBothWaysThroughAForwarderBeforeAndAfterThePeerIsUpgraded() throws IOException {
        assumeTrue(kind.firstSchema() == 1, "Version 1 never ran on it");
        TestNode a = node("a", kind).plain();
        TestNode b = node("b", kind).plain();
        TestNode middle =
                node("middle").plain().sql("ALTER ENDPOINT E FOR SERVICE_BROKER (MESSAGE_FORWARDING = ENABLED)");
        middle.route("a", addressOf(a)).route("b", addressOf(b));
        a.route("b", middle.address());
        b.route("a", middle.address());

        Dialog dialog = a.send("b");
        exchange(a, dialog, b);
        older = false;
        Dialog target = exchange(a, dialog, b);

        dialog.end();
        assertThat(b.receive().type()).isEqualTo(MessageTypes.END_DIALOG);
        target.end();
        for (TestNode node : List.of(a, b)) {
            node.awaitRows("side", 0);
            assertThat(node.deadLetters()).isEmpty();
        }
    }

    @Test
    void anAcknowledgementOfMoreThanWasSentStillFailsTheDialog() throws IOException {
        TestNode b = node("b", kind).plain();
        TestNode a = node("a", kind).plain().route("b", addressOf(b));
        UUID handle = a.send("b", "1").handle();
        a.drained();
        Backup backup = keep(new Backup(a));
        TestNode.say(a.connection().dialog(handle), "2", "3");
        b.receive(3);
        backup.restore();

        TestNode.say(a.connection().dialog(handle), "takes the number of an earlier one");

        assertThat(a.errorCode()).isEqualTo(-9720);
        assertThat(b.errorCode()).isEqualTo(-9720);
        eventually(() -> assertThat(a.deadLetters()).hasSize(1));
    }

    @Test
    void dialogsThatAreUnderWayGoOnAfterTheSchemaIsUpgraded() throws IOException {
        assumeTrue(kind.firstSchema() == 1, "Version 1 never ran on it");
        older = false;
        TestNode a = server("a", keep(kind.newDatabase())).withService("a").plain();
        TestNode b = server("b", keep(kind.newDatabase())).withService("b").plain();
        FaultyProxy toB = proxyTo(b);
        toB.packets(List::of);
        a.route("b", toB.address());
        b.route("a", addressOf(a));
        Dialog answered = a.send("b", "acknowledged");
        a.drained();
        toB.packets(packet ->
                isAcknowledgement(packet) || packet.getLabel().getPosition().getFragment() > 0
                        ? List.of()
                        : List.of(packet));
        TestNode.say(answered, "stored", LONG);
        Dialog unanswered = a.send("b", "opening");
        assertThat(b.texts(3)).containsExactlyInAnyOrder("acknowledged", "stored", "opening");
        b.awaitRows("remote_dialog WHERE next_fragment = 1", 1);

        upgradeFromVersionOne(a);
        upgradeFromVersionOne(b);
        toB.packets(List::of);

        assertThat(b.texts(1)).containsExactly(LONG);
        for (Dialog dialog : List.of(answered, unanswered)) {
            exchange(a, a.connection().dialog(dialog.handle()), b);
        }
        assertThat(a.rows("dead_letter") + b.rows("dead_letter") + b.rows("message"))
                .isZero();
    }

    /** Takes from the transport's tables what version 1 did not keep, and runs their part of the upgrade. */
    private void upgradeFromVersionOne(TestNode node) {
        node.close();
        TestDatabase database = node.platform.database();
        database.execute("UPDATE parley.remote_dialog SET far_broker = NULL WHERE far_opened = false");
        database.execute("ALTER TABLE parley.transmission DROP COLUMN stamp CASCADE");
        for (String column : List.of("acknowledged_stamp", "received_stamp", "far_opened")) {
            database.execute("ALTER TABLE parley.remote_dialog DROP COLUMN " + column);
        }
        Fixture.scripts(kind, 1).statements().stream()
                .filter(sql -> sql.matches("(?s)(ALTER TABLE|UPDATE) \\S+\\.(transmission|remote_dialog) .*"))
                .forEach(database::execute);
        node.start();
    }

    private static Dialog exchange(TestNode initiator, Dialog dialog, TestNode target) {
        TestNode.say(dialog, "1", LONG, "2");
        List<ReceivedMessage> requests = target.receive(3);
        assertThat(requests)
                .extracting(message -> message.body().length())
                .containsExactly(1L, (long) LONG.length(), 1L);
        Dialog back = TestNode.say(requests.get(0).dialog(), LONG, "3");
        assertThat(initiator.texts(2)).containsExactly(LONG, "3");
        initiator.drained();
        target.drained();
        return back;
    }

    private String addressOf(TestNode node) throws IOException {
        FaultyProxy proxy = proxyTo(node);
        proxy.packets(packet -> {
            if (!older || !packet.hasClear()) {
                return List.of(packet);
            }
            Content.Builder content = packet.getClear().toBuilder()
                    .clearReceivedStamp()
                    .clearAcknowledged()
                    .clearPieces();
            packet.getClear()
                    .getPiecesList()
                    .forEach(piece ->
                            content.addPieces(piece.toBuilder().clearStamp().clearPreviousStamp()));
            return List.of(packet.toBuilder().setClear(content).build());
        });
        return proxy.address();
    }
}
