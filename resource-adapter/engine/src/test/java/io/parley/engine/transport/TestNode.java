package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Service;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestPlatform;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** One broker on loopback, with a queue Q and a service that has the node's name. */
final class TestNode implements AutoCloseable {
    static final String PASSWORD = "store-password-7";
    static final String TEXT = "Text";
    static final String XML = "Xml";

    final String name;
    final TestPlatform platform;
    private final EngineSettings settings;
    private volatile Engine engine;

    TestNode(String name, TestPlatform platform, EngineSettings settings) {
        this.name = name;
        this.platform = platform;
        this.settings = settings;
        start();
    }

    TestNode withService(String service) {
        return sql("""
                CREATE MESSAGE TYPE Text;
                CREATE MESSAGE TYPE Xml VALIDATION = WELL_FORMED_XML;
                CREATE CONTRACT C (Text SENT BY ANY, Xml SENT BY ANY);
                CREATE QUEUE Q;
                CREATE USER me WITHOUT LOGIN;
                CREATE SERVICE [%s] AUTHORIZATION me ON QUEUE Q (C);""", service);
    }

    /** An endpoint in plain text, and a service that anyone may send to. */
    TestNode plain() {
        return sql("""
                CREATE ENDPOINT E STATE = STARTED AS TCP (LISTENER_PORT = 4022) FOR SERVICE_BROKER (ENCRYPTION = DISABLED);
                GRANT CONNECT ON ENDPOINT::E TO public;""").open().listening();
    }

    /** An endpoint with a certificate named "link". */
    TestNode tls() {
        return withCertificate("link", "").sql("""
                CREATE ENDPOINT E STATE = STARTED AS TCP (LISTENER_PORT = 4022) FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE link);""").listening();
    }

    TestNode withCertificate(String certificate, String clauses) {
        SharedKeys.define(this, settings.network().keyStore().path(), certificate, clauses);
        return this;
    }

    TestNode open() {
        return sql("GRANT SEND ON SERVICE::[%s] TO public", service());
    }

    String service() {
        return engine.definitions()
                .current()
                .all(ObjectKind.SERVICE, Service.class)
                .get(1)
                .name();
    }

    /** Lets the other node connect. */
    TestNode trust(TestNode other) {
        return sql("""
                CREATE USER %1$s_link WITHOUT LOGIN;
                CREATE CERTIFICATE %1$s_link AUTHORIZATION %1$s_link FROM BINARY = %2$s;
                GRANT CONNECT ON ENDPOINT::E TO %1$s_link;""", other.name, other.certificate("link"));
    }

    TestNode route(String service, String address) {
        return sql("CREATE ROUTE [to_%s] WITH SERVICE_NAME = '%1$s', ADDRESS = '%s'", service, address);
    }

    TestNode route(TestNode to) {
        return route(to.service(), to.address());
    }

    /** The public part, as a literal. */
    String certificate(String certificate) {
        return "0x" + HexFormat.of().formatHex((byte[]) value("SELECT CERTENCODED(CERT_ID('" + certificate + "'))"));
    }

    TestNode sql(String script, Object... values) {
        admin().execute(script.formatted(values));
        return this;
    }

    Object value(String query) {
        return admin().execute(query).get(0).rows().get(0).get(0);
    }

    BrokerAdmin admin() {
        return connection().admin();
    }

    BrokerConnection connection() {
        return engine.createConnection();
    }

    Engine engine() {
        return engine;
    }

    Transport transport() {
        return engine.transport();
    }

    UUID id() {
        return engine.definitions().current().broker().id();
    }

    TestNode listening() {
        Network.eventually(() -> assertThat(port()).isPositive());
        return this;
    }

    /** 0 while it is not listening. */
    int port() {
        return transport().address().map(InetSocketAddress::getPort).orElse(0);
    }

    String address() {
        return "TCP://127.0.0.1:" + port();
    }

    DialogBuilder dialogTo(String service) {
        return connection().newDialog(service(), service).contract("C");
    }

    /** Begins a dialog that need not be sealed, and sends on it. */
    Dialog send(String service, String... texts) {
        return say(dialogTo(service).encryption(false).begin(), texts);
    }

    static Dialog say(Dialog dialog, String... texts) {
        dialog.sendAll(
                Stream.of(texts).map(text -> Message.of(TEXT, Body.text(text))).toList());
        return dialog;
    }

    /** Waits for exactly this many messages. */
    List<ReceivedMessage> receive(int count) {
        return receive(count, message -> message);
    }

    /** Reads each in the transaction that receives it, as a long body needs. */
    private <T> List<T> receive(int count, Function<ReceivedMessage, T> read) {
        List<T> all = new ArrayList<>();
        while (all.size() < count) {
            List<T> some = platform.inTransaction(
                    () -> connection().queue("Q").receive(count - all.size(), Network.PATIENCE).stream()
                            .map(read)
                            .toList());
            assertThat(some)
                    .as(() -> name + " has " + all.size() + " of " + count + " messages; "
                            + transport().audit().events())
                    .isNotEmpty();
            all.addAll(some);
        }
        return all;
    }

    ReceivedMessage receive() {
        return receive(1).get(0);
    }

    List<String> texts(int count) {
        return receive(count, message -> message.body().asText());
    }

    int errorCode() {
        return receive().error().orElseThrow().code();
    }

    long rows(String table) {
        String dirty = platform.database().kind() == DatabaseKind.DERBY ? " WITH UR" : "";
        return platform.database().number("SELECT COUNT(*) FROM " + settings.schema() + "." + table + dirty);
    }

    void awaitRows(String table, long count) {
        Network.eventually(() -> assertThat(rows(table)).as(name + "." + table).isEqualTo(count));
    }

    /** Waits until all that it sent has been acknowledged. */
    void drained() {
        awaitRows("transmission_status", 0);
        assertThat(rows("transmission")).isZero();
    }

    void awaitAudit(SecurityAudit.Kind kind, int number) {
        Network.eventually(() -> assertThat(transport().audit().events())
                .anyMatch(event -> event.kind() == kind && event.reason().number() == number));
    }

    List<FailedMessage> deadLetters() {
        return admin().failures(1000);
    }

    void start() {
        engine = Engine.start(settings, platform.host());
    }

    @Override
    public void close() {
        engine.close();
    }
}
