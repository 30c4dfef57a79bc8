package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.PostgresCluster;
import org.junit.jupiter.api.Test;

/** The reason for which another broker's message fails validation quotes its body. */
class InvalidBodyTest extends Network {
    @Test
    void theSenderIsToldItAndNoLogOrTraceIs() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain();
        try (var traced = new CapturedTrace();
                var logged = new Logged()) {
            send(a, b, "<card4111>");

            assertThat(a.receive().error().orElseThrow().description()).contains("card4111");
            b.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 9615);
            a.drained();
            assertThat(logged.of("PRLY0034")).anyMatch(line -> line.contains("9615"));
            assertThat(traced.text()).contains("MESSAGE_REFUSED");
            assertThat(logged.of("")).noneMatch(line -> line.contains("card4111"));
        }
    }

    @Test
    void aReceiverWhoseDatabaseCannotStoreItStillRefusesTheMessage() {
        TestNode a = node("a").plain();
        TestNode b = server("b", keep(PostgresCluster.get().newDatabase("LATIN1")))
                .withService("b")
                .plain();

        send(a, b, "<茶>");

        assertThat(a.receive().error().orElseThrow().description()).contains("\\u8336");
        b.awaitAudit(SecurityAudit.Kind.MESSAGE_REFUSED, 9615);
        b.engine().monitor().report();
        assertThat(b.rows("server_refusal")).isEqualTo(1);
    }

    private static void send(TestNode from, TestNode to, String xml) {
        from.route(to);
        to.route(from);
        from.dialogTo(to.name).encryption(false).begin().send(TestNode.XML, Body.xml(xml));
    }
}
