package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Dialog;
import io.parley.engine.conformance.Proves;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.transport.link.Frames;
import io.parley.engine.transport.link.WireIds;
import io.parley.engine.transport.wire.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who gets a connection. After each refusal, the listener must still serve a proper peer. */
class LoginTest extends Network {
    private static final byte[] TLS_GREETING = {'P', 'R', 'L', 'Y', 1, 1, 2, 0};
    private static final byte[] PLAIN_GREETING = {'P', 'R', 'L', 'Y', 1, 1, 0, 0};

    private TestNode a;
    private TestNode b;

    @BeforeEach
    void start() {
        a = node("a");
        b = node("b");
    }

    @Test
    @Proves({"NET-9", "NET-10"})
    void byDefaultBothSidesAreAuthenticatedAndNothingCanBeRead() throws IOException {
        FaultyProxy proxy = proxyTo(b.tls().open());
        proxy.overhear();
        b.trust(a.tls().trust(b));
        a.route("b", proxy.address()).send("b", "secret-order");

        assertThat(b.texts(1)).containsExactly("secret-order");
        assertThat(proxy.overheard()).startsWith("PRLY").doesNotContain("secret-order", TestNode.TEXT);
        assertThat(b.transport().connections()).singleElement().satisfies(connection -> {
            assertThat(connection.login().principals()).containsExactly("a_link");
            assertThat(connection.login().broker()).isEqualTo(a.id());
        });
    }

    @Test
    @Proves("NET-9")
    void anUnknownCertificateOrAMissingGrantIsRefusedByEitherSide() {
        Dialog dialog = a.tls().route(b.tls().open()).send("b", "patient");
        a.awaitAudit(SecurityAudit.Kind.LOGIN_REFUSED, 9751);
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("import it"));
        a.trust(b);
        eventually(() -> assertThat(b.transport().audit().events())
                .anyMatch(event -> event.reason().text().contains("not among the definitions")));

        b.sql(
                "CREATE CERTIFICATE peer FROM BINARY = %s; CREATE LOGIN peer FROM CERTIFICATE peer",
                a.certificate("link"));
        b.awaitAudit(SecurityAudit.Kind.LOGIN_REFUSED, 28034);
        awaitStatus(dialog, 28034);
        assertThat(b.rows("remote_dialog")).isZero();

        b.sql("GRANT CONNECT ON ENDPOINT::E TO peer");
        assertThat(b.texts(1)).containsExactly("patient");
        b.sql("DENY CONNECT ON ENDPOINT::E TO peer");
        eventually(() -> assertThat(b.transport().connections()).isEmpty());
    }

    @Test
    void anExpiredCertificateIsRefusedAndItsSuccessorAccepted() {
        a.tls().trust(b.tls().open()).route(b).sql("""
                CREATE CERTIFICATE old WITH SUBJECT = 'a', START_DATE = '2001-01-01', EXPIRY_DATE = '2002-01-01';
                ALTER ENDPOINT E FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE old)""");
        b.trust(a).sql("CREATE CERTIFICATE old AUTHORIZATION a_link FROM BINARY = %s", a.certificate("old"));
        awaitStatus(a.send("b", "patient"), 9751);
        b.awaitAudit(SecurityAudit.Kind.LOGIN_REFUSED, 28025);

        a.sql("ALTER ENDPOINT E FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE link)");
        assertThat(b.texts(1)).containsExactly("patient");
    }

    @Test
    void aClientWithoutACertificateIsRefused() throws Exception {
        b.tls().open();
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "b",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(
                                HexFormat.of().parseHex(b.certificate("link").substring(2)))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(null, trust.getTrustManagers(), null);
        Socket socket = connect(TLS_GREETING);
        assertThat(socket.getInputStream().readNBytes(8)).isEqualTo(TLS_GREETING);
        var tls = (SSLSocket) context.getSocketFactory().createSocket(socket, "localhost", b.port(), true);

        assertThatThrownBy(() -> tls.getInputStream().read()).isInstanceOf(IOException.class);
        b.awaitAudit(SecurityAudit.Kind.LOGIN_REFUSED, 9751);
        stillServes(a.tls().trust(b), b.trust(a));
    }

    @Test
    @Proves("NET-10")
    void plainTextNeedsDisabledOnBothSides() {
        String encryption = "ALTER ENDPOINT E FOR SERVICE_BROKER (ENCRYPTION = %s)";
        b.tls().open().trust(a.tls().trust(b)).sql(encryption, "DISABLED");
        Dialog dialog = a.route(b).send("b", "1");
        eventually(() -> assertThat(dialog.transmissionStatus()).contains("REQUIRED and the other DISABLED"));

        a.sql(encryption, "SUPPORTED");
        assertThat(b.texts(1)).containsExactly("1");
        assertThat(b.transport().connections().get(0).login().fingerprint()).isNotNull();
        a.drained();

        a.sql(encryption + "; ALTER ENDPOINT E STATE = STOPPED", "DISABLED");
        eventually(() -> assertThat(a.port()).isZero());
        TestNode.say(dialog, "2");
        a.sql("GRANT CONNECT ON ENDPOINT::E TO public; ALTER ENDPOINT E STATE = STARTED");
        awaitStatus(dialog, 28034);
        try (var log = new CapturedLog()) {
            b.sql("GRANT CONNECT ON ENDPOINT::E TO public");
            assertThat(b.texts(1)).containsExactly("2");
            assertThat(log.text()).contains("PRLY0031", "in plain text");
        }
    }

    @Test
    void randomBytesAndOtherVersionsAreRefused() throws IOException {
        b.tls().open();
        var random = new Random(1);
        for (int i = 0; i < 20; i++) {
            byte[] noise = new byte[64 + random.nextInt(5000)];
            random.nextBytes(noise);
            awaitClosed(i % 2 == 0 ? connect(noise) : connect(TLS_GREETING, noise));
        }
        awaitClosed(connect(new byte[] {'P', 'R', 'L', 'Y', 2, 3, 2, 0}));

        SecurityAudit audit = b.transport().audit();
        assertThat(audit.total(SecurityAudit.Kind.CORRUPT_FRAME)).isEqualTo(10);
        assertThat(audit.total(SecurityAudit.Kind.LOGIN_REFUSED)).isEqualTo(11);
        assertThat(audit.events()).anyMatch(event -> event.reason().text().contains("versions 2 to 3"));
        stillServes(a.tls().trust(b), b.trust(a));
    }

    @Test
    @Proves("NET-4")
    void oversizedDamagedAndPrematureFramesAreRefused() throws IOException {
        b.plain();
        byte[] hello = FaultyProxy.framed(Wire.Frame.newBuilder()
                .setHello(Wire.Hello.newBuilder().setBroker(WireIds.bytes(UUID.randomUUID())))
                .build());
        byte[] packet = FaultyProxy.framed(Wire.Frame.newBuilder()
                .setPacket(Wire.Packet.newBuilder().setHopsRemaining(1))
                .build());
        byte[] damaged = packet.clone();
        damaged[damaged.length - 1]++;

        awaitClosed(connect(PLAIN_GREETING, header(5000)));
        awaitClosed(connect(PLAIN_GREETING, hello, header(Frames.MAX_LENGTH + 1)));
        awaitClosed(connect(PLAIN_GREETING, hello, header(-1)));
        awaitClosed(connect(PLAIN_GREETING, packet));
        awaitClosed(connect(PLAIN_GREETING, hello, packet, damaged));

        assertThat(b.transport().audit().events())
                .filteredOn(event -> event.kind() == SecurityAudit.Kind.CORRUPT_FRAME)
                .extracting(event -> event.reason().text())
                .containsExactly(
                        "A frame is longer than the limit of 4096 bytes.",
                        "A frame is longer than the limit of 2097152 bytes.",
                        "A frame is longer than the limit of 2097152 bytes.",
                        "The peer's first frame is not a Hello.",
                        "The label of a packet is malformed.",
                        "A frame does not match its checksum.");
        stillServes(a.plain(), b);
    }

    @Test
    void connectionsThatNeverLogInAreClosedAndKeepNobodyOut() throws IOException {
        b.tls().open().trust(a.tls().trust(b));
        List<Socket> silent = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            silent.add(connect());
        }
        stillServes(a, b);
        for (Socket socket : silent) {
            awaitClosed(socket);
        }
        assertThat(b.transport().audit().total(SecurityAudit.Kind.LOGIN_REFUSED))
                .isGreaterThanOrEqualTo(300);
    }

    private static void stillServes(TestNode from, TestNode to) {
        assertThat(to.rows("remote_dialog") + to.rows("message") + to.rows("body_chunk"))
                .isZero();
        from.route(to).send(to.name, "healthy");
        assertThat(to.texts(1)).containsExactly("healthy");
    }

    private static byte[] header(int length) {
        var crc = new CRC32C();
        crc.update(ByteBuffer.allocate(4).putInt(length).array());
        return ByteBuffer.allocate(Frames.HEADER_LENGTH)
                .putInt(length)
                .putInt((int) crc.getValue())
                .array();
    }

    private Socket connect(byte[]... parts) throws IOException {
        Socket socket = keep(new Socket(InetAddress.getLoopbackAddress(), b.port()));
        socket.setSoTimeout((int) PATIENCE.toMillis());
        var all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        all.writeTo(socket.getOutputStream());
        return socket;
    }

    private static void awaitClosed(Socket socket) throws IOException {
        try {
            socket.getInputStream().readAllBytes();
        } catch (SocketException e) {
            assertThat(e).hasMessageContaining("reset");
        }
    }
}
