package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.parley.Body;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.engine.conformance.Proves;
import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.Payload;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.transport.wire.Wire.Content;
import io.parley.engine.transport.wire.Wire.Packet;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** End-to-end sealing. The links are in plain text, so the proxy has all that a forwarder would. */
class DialogSecurityTest extends Network {
    private static final String ADDS_KEYS = "adds-keys";

    private TestNode a;
    private TestNode b;
    private FaultyProxy toB;
    private FaultyProxy toA;

    @BeforeEach
    void connect(TestInfo test) throws IOException {
        ownKeys = test.getTags().contains(ADDS_KEYS);
        a = node("a").plain().sql("REVOKE SEND ON SERVICE::a FROM public");
        b = node("b").plain().sql("REVOKE SEND ON SERVICE::b FROM public");
        toB = proxyTo(b);
        toA = proxyTo(a);
        for (FaultyProxy proxy : List.of(toA, toB)) {
            proxy.packets(List::of);
            proxy.overhear();
        }
        a.route("b", toB.address());
        b.route("a", toA.address());
    }

    @Test
    @Proves({"SEC-1", "SEC-5", "SEC-8", "PRM-3"})
    void withFullSecurityTheSenderActsAsItsUserAndNothingCanBeRead() {
        secure(a, b);
        Dialog dialog = a.dialogTo("b").encryption(false).begin();
        dialog.send(Message.of(TestNode.TEXT, Body.text("secret-order"))
                .withHeader("card", "secret-header")
                .withKey("secret-key"));
        TestNode.say(b.receive().dialog(), "secret-reply");
        assertThat(a.texts(1)).containsExactly("secret-reply");
        assertThat(toB.overheard() + toA.overheard()).isNotEmpty().doesNotContain("secret-");

        b.sql("DENY SEND ON SERVICE::b TO a");
        TestNode.say(dialog, "unwelcome");
        assertThat(a.errorCode()).isEqualTo(-8494);
        b.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 8494);
    }

    @Test
    @Proves({"SEC-1", "SEC-6"})
    void anAnonymousSenderNeedsNoCertificateAndActsAsPublic() {
        secure(a, b);
        a.sql("DROP CERTIFICATE mine; ALTER REMOTE SERVICE BINDING B WITH USER = b, ANONYMOUS = ON");
        begin("refused");
        assertThat(a.errorCode()).isEqualTo(-8494);

        b.open();
        begin("secret-order");
        TestNode.say(b.receive().dialog(), "secret-reply");
        assertThat(a.texts(1)).containsExactly("secret-reply");
        assertThat(toB.overheard() + toA.overheard()).doesNotContain("secret-");
    }

    @Test
    @Tag(ADDS_KEYS)
    @Proves({"SEC-1", "SEC-2", "SEC-7"})
    void whatCannotBeSealedWaitsAndNeverGoesInClear() {
        b.open().sql("CREATE CERTIFICATE mine AUTHORIZATION me WITH SUBJECT = 'b'");
        Dialog dialog = begin("secret-order");
        awaitStatus(dialog, 9727);
        a.sql("CREATE USER b WITHOUT LOGIN; CREATE REMOTE SERVICE BINDING B TO SERVICE 'b' WITH USER = b");
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("User 'b'", "9731"));
        a.sql("CREATE CERTIFICATE b AUTHORIZATION b FROM BINARY = %s", b.certificate("mine"));
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("User 'me'", "9731"));
        a.sql(
                "CREATE CERTIFICATE past AUTHORIZATION me WITH SUBJECT = 'a', START_DATE = '2001-01-01', EXPIRY_DATE = '2002-01-01'");
        awaitStatus(dialog, 28025);
        a.sql("CREATE CERTIFICATE mine AUTHORIZATION me WITH SUBJECT = 'a' ACTIVE FOR BEGIN_DIALOG = OFF");
        awaitStatus(dialog, 9767);
        a.sql("CREATE CERTIFICATE future AUTHORIZATION me WITH SUBJECT = 'a', START_DATE = '2201-01-01'");
        awaitStatus(dialog, 28024);
        a.sql(
                "CREATE CERTIFICATE keyless AUTHORIZATION me WITH SUBJECT = 'a', EXPIRY_DATE = '2301-01-01' ACTIVE FOR BEGIN_DIALOG = OFF;"
                        + "ALTER CERTIFICATE keyless REMOVE PRIVATE KEY; ALTER CERTIFICATE keyless WITH ACTIVE FOR BEGIN_DIALOG = ON");
        awaitStatus(dialog, 9733);
        a.sql("ALTER CERTIFICATE mine WITH ACTIVE FOR BEGIN_DIALOG = ON");
        eventually(() -> assertThat(dialog.transmissionStatus())
                .contains("signed with a certificate that the target's broker lacks"));
        b.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 9731);

        b.sql("CREATE CERTIFICATE a FROM BINARY = %s", a.certificate("mine"));
        assertThat(b.texts(1)).containsExactly("secret-order");
        assertThat(toB.overheard()).doesNotContain("secret-");
    }

    @Test
    @Proves("SEC-3")
    void withinOneBrokerNoBindingIsNeeded() {
        TestNode.say(a.dialogTo("a").encryption(true).begin(), "local");
        assertThat(a.texts(1)).containsExactly("local");
    }

    @Test
    @Proves("SEC-4")
    void withoutAKeyStoreMessagesWait() {
        secure(a, b);
        a.close();
        EngineSettings keyless = settings("a").withNetwork(NetworkSettings.DEFAULT.withPort(0));
        a = keep(new TestNode("a", a.platform, keyless));
        awaitStatus(begin("x"), 28054);
    }

    @Test
    @Proves({"SEC-8", "SEC-9"})
    void anAlteredMessageIsRefusedAndTheGenuineOneArrivesLater() {
        secure(a, b);
        b.open();
        var other = new AtomicReference<Packet>();
        toB.packets(packet -> {
            if (packet.getLabel().hasPosition()) {
                other.compareAndSet(null, packet);
            }
            return List.of(packet);
        });
        Dialog first = begin("first");
        b.receive();
        a.drained();

        refused(11230, packet -> packet.toBuilder().setSealed(flipped(packet.getSealed())), () -> begin("body"));
        refused(11230, packet -> packet.toBuilder().setOffer(flipped(packet.getOffer())), () -> begin("keys"));
        refused(11230, packet -> other.get().toBuilder().setLabel(packet.getLabel()), () -> begin("another dialog's"));
        refused(
                11230,
                packet -> packet.toBuilder()
                        .setLabel(packet.getLabel().toBuilder()
                                .setSentAt(packet.getLabel().getSentAt() + 1)),
                () -> TestNode.say(first, "label"));
        refused(
                11231,
                packet -> packet.toBuilder()
                        .setClear(Content.newBuilder()
                                .addPieces(Pieces.of(
                                        Payload.END_DIALOG,
                                        Packets.decode(packet.getLabel().getPosition()),
                                        null))),
                () -> TestNode.say(first, "swapped for clear"));

        toB.packets(packet -> List.of(packet, packet, packet.getReturning() ? packet : other.get()));
        TestNode.say(first, "replayed");
        assertThat(b.texts(1)).containsExactly("replayed");
        b.awaitAudit(SecurityAudit.Kind.DUPLICATE, 11218);
        a.drained();
        assertThat(b.rows("message")).isZero();
    }

    @Test
    @Proves("SEC-9")
    void aForgedAcknowledgementMakesNobodyForgetAMessage() {
        secure(a, b);
        Dialog dialog = a.dialogTo("b").brokerInstance(b.id()).begin();
        toB.packets(packet -> List.of(
                packet.getReturning()
                        ? packet.toBuilder()
                                .setClear(Content.newBuilder().setReceived(Packets.encode(new DialogPosition(1, 0))))
                                .build()
                        : packet.toBuilder()
                                .setSealed(flipped(packet.getSealed()))
                                .build()));
        TestNode.say(dialog, "kept");
        a.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 11231);
        assertThat(a.rows("transmission")).isOne();

        toB.packets(List::of);
        assertThat(b.texts(1)).containsExactly("kept");
    }

    @Test
    void aForgedAnswerTiesASealedDialogToNoBroker() {
        secure(a, b);
        toB.packets(packet -> List.of(
                packet.getReturning()
                        ? packet.toBuilder()
                                .setClear(Content.newBuilder().setEnded(true))
                                .build()
                        : packet));
        begin("kept");
        a.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 11231);
        assertThat(a.rows("remote_dialog")).isZero();

        toB.packets(List::of);
        assertThat(b.texts(1)).containsExactly("kept");
    }

    @Test
    void aTargetThatHasForgottenADialogStillGivesASealedError() {
        secure(a, b);
        Dialog dialog = begin("x");
        b.receive().dialog().endWithCleanup();
        a.drained();
        b.platform.database().execute("DELETE FROM parley.remote_dialog");
        TestNode.say(dialog, "y");
        assertThat(a.errorCode()).isEqualTo(-8462);
    }

    private Dialog begin(String text) {
        return TestNode.say(a.dialogTo("b").begin(), text);
    }

    private void refused(int number, Function<Packet, Packet.Builder> alter, Supplier<Dialog> send) {
        long before = b.transport().audit().total(SecurityAudit.Kind.MESSAGE_REFUSED);
        toB.packets(packet ->
                List.of(packet.getReturning() ? packet : alter.apply(packet).build()));
        awaitStatus(send.get(), number);
        assertThat(b.transport().audit().total(SecurityAudit.Kind.MESSAGE_REFUSED))
                .isGreaterThan(before);
        assertThat(b.rows("message")).isZero();

        toB.packets(List::of);
        assertThat(b.receive().type()).isEqualTo(TestNode.TEXT);
        a.drained();
    }

    /** Changes a byte of the ciphertext, to one that is good Base64 as an offer needs. */
    private static ByteString flipped(ByteString compact) {
        byte[] bytes = compact.toByteArray();
        int at = bytes.length - 40;
        bytes[at] = (byte) (bytes[at] == 'A' ? 'B' : 'A');
        return ByteString.copyFrom(bytes);
    }
}
