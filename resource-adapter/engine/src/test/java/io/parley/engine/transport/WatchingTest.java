package io.parley.engine.transport;

import static io.parley.Diagnosis.Code.CERTIFICATE_EXPIRING;
import static io.parley.Diagnosis.Code.CERTIFICATE_MISSING;
import static io.parley.Diagnosis.Code.ENDPOINT_DOWN;
import static io.parley.Diagnosis.Code.MISSING_GRANT;
import static io.parley.Diagnosis.Code.NO_ROUTE;
import static io.parley.Diagnosis.Code.NO_ROUTE_BACK;
import static io.parley.Diagnosis.Code.PEER_UNREACHABLE;
import static io.parley.Diagnosis.Severity.STUCK;
import static io.parley.Diagnosis.Severity.WARNING;
import static io.parley.engine.admin.diagnose.Findings.among;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Diagnosis;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.engine.admin.ViewsTest;
import io.parley.engine.admin.watch.Trends;
import io.parley.engine.model.trend.ServicePair;
import io.parley.engine.model.trend.TrendPeriod;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** What an operator sees of dialogs between brokers. Each test plants one fault after another. */
class WatchingTest extends Network {
    private static void finds(TestNode node, Diagnosis.Severity severity, Diagnosis.Code code, Object... words) {
        eventually(() -> among(node.admin().diagnose(), severity, code, words));
    }

    private static List<Map<String, String>> view(TestNode node, String name) throws SQLException {
        node.engine().monitor().report();
        return ViewsTest.sql(node.platform.database(), name);
    }

    @ParameterizedTest
    @OnEachDatabase
    void routesEndpointsGrantsAndCertificates(DatabaseKind kind) throws Exception {
        TestNode a = node("a", kind);
        TestNode b = node("b", kind).tls();
        String parent = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
        a.sql(
                "DROP ROUTE AutoCreatedLocal; CREATE ROUTE Misspelt WITH SERVICE_NAME = 'B', ADDRESS = '%s'",
                b.address());
        Dialog dialog = a.dialogTo("b").encryption(false).begin();
        dialog.send(Message.of(TestNode.TEXT, Body.text("one")).withHeaders(Map.of("traceparent", parent)));
        finds(a, STUCK, NO_ROUTE, "1 message waits", "Did you mean 'B'?", "CREATE ROUTE");

        a.route(b);
        finds(a, STUCK, ENDPOINT_DOWN, "CREATE ENDPOINT");
        assertThat(a.engine().monitor().overviewNow().routes())
                .extracting(route -> route.name() + " " + route.depth())
                .containsExactly("Misspelt 0", "to_b 1");

        a.tls();
        finds(a, STUCK, CERTIFICATE_MISSING, "is not among the definitions");
        finds(b, WARNING, MISSING_GRANT, "Nobody has CONNECT");

        a.trust(b);
        b.sql(
                "CREATE USER a_link WITHOUT LOGIN; CREATE CERTIFICATE a_link AUTHORIZATION a_link FROM BINARY = %s",
                a.certificate("link"));
        finds(a, STUCK, MISSING_GRANT, "lacks CONNECT");
        finds(b, WARNING, MISSING_GRANT, "refused", "lacks CONNECT");
        among(b.admin().diagnose("a", "b"), STUCK, MISSING_GRANT, "GRANT SEND ON SERVICE::[b]");
        among(b.admin().diagnose("a", "b"), STUCK, NO_ROUTE_BACK);

        b.open().sql("GRANT CONNECT ON ENDPOINT::E TO a_link");
        ReceivedMessage first = b.receive();
        assertThat(first.headers()).containsEntry("traceparent", parent);
        finds(b, WARNING, NO_ROUTE_BACK, "service 'a' of broker " + a.id());
        TestNode.say(first.dialog(), "reply");
        finds(b, STUCK, NO_ROUTE_BACK, "1 message waits");
        b.route(a);
        assertThat(a.texts(1)).containsExactly("reply");
        eventually(() -> assertThat(b.admin().diagnose()).noneMatch(finding -> finding.severity() == STUCK));
        eventually(() -> assertThat(view(a, "dm_broker_connections"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row)
                        .containsEntry("principal_name", "b_link")
                        .containsEntry("authentication_method", "CERTIFICATE"))
                .containsExactlyInAnyOrderElementsOf(ViewsTest.shell(a.admin(), "dm_broker_connections")));

        a.sql(
                "CREATE CERTIFICATE brief WITH SUBJECT = 'brief', EXPIRY_DATE = '%s'",
                Instant.now().plus(Duration.ofDays(10)).toString().substring(0, 10));
        finds(a, WARNING, CERTIFICATE_EXPIRING, "Certificate brief expires in");

        b.sql("REVOKE SEND ON SERVICE::b FROM public");
        a.send("b", "unwelcome");
        finds(b, WARNING, MISSING_GRANT, "lacks SEND");

        TestNode.say(a.dialogTo("b").begin(), "to be sealed");
        finds(a, STUCK, CERTIFICATE_MISSING, "no remote service binding");
    }

    @ParameterizedTest
    @OnEachDatabase
    void aPeerThatIsDownAndAForwarderThatWaitsForOne(DatabaseKind kind) throws Exception {
        TestNode a = node("a", kind).plain();
        TestNode b = node("b", kind).plain();
        a.route(b);
        b.sql("ALTER ENDPOINT E STATE = STOPPED");
        eventually(() -> assertThat(b.port()).isZero());
        Dialog dialog = a.send("b", "one");
        finds(a, STUCK, PEER_UNREACHABLE, "No connection to TCP://127.0.0.1:", "ALTER ROUTE [to_b]");
        among(a.admin().diagnose(dialog.handle()), STUCK, PEER_UNREACHABLE);

        b.sql("ALTER ENDPOINT E STATE = STARTED FOR SERVICE_BROKER (MESSAGE_FORWARDING = ENABLED)")
                .listening();
        try (var mute = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
            b.route("c", "TCP://127.0.0.1:" + mute.getLocalPort());
            a.route("c", b.address());
            eventually(() -> {
                if (b.transport().forwarding().isEmpty()) {
                    a.send("c", "onward");
                }
                assertThat(view(b, "dm_broker_forwarded_messages"))
                        .isNotEmpty()
                        .allSatisfy(row -> assertThat(row)
                                .containsEntry("to_service_name", "c")
                                .containsEntry("from_service_name", "a"));
                assertThat(ViewsTest.shell(b.admin(), "dm_broker_forwarded_messages"))
                        .first()
                        .extracting(Map::keySet)
                        .isEqualTo(view(b, "dm_broker_forwarded_messages").stream()
                                .findFirst()
                                .map(Map::keySet)
                                .orElse(Set.of()));
            });
        }
    }

    @Test
    void bothBrokersKnowWhoBeganADialogAndWhatHasPassed() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain();
        a.route(b);
        b.route(a);
        TestNode.say(a.dialogTo("b").encryption(false).begin(), "one", "two");
        var pair = new ServicePair("a", "b");

        eventually(() -> assertThat(b.engine().monitor().pairs())
                .extracting(it -> List.of(it.pair(), it.dialogs(), it.waiting()))
                .containsExactly(List.of(pair, 1L, 2L)));
        a.awaitRows("transmission", 0);
        for (TestNode node : List.of(a, b)) {
            Trends trends = node.engine().monitor().trends();
            eventually(() -> {
                node.engine().clock().advance(Duration.ofSeconds(10));
                trends.recordIfDue();
                assertThat(trends.of(TrendPeriod.WEEK).pairs()).isEqualTo(Map.of(pair, 2L));
            });
        }
    }
}
