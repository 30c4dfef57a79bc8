package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.Topic;
import io.parley.engine.catalog.Export;
import io.parley.engine.conformance.Probe;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopicTest extends OneWay {
    private static final String AUDIT = "AuditQueue";
    private static final String DEFINITIONS = """
            CREATE QUEUE AuditQueue;
            CREATE SERVICE Audit ON QUEUE AuditQueue (Talk);
            CREATE TOPIC Prices FROM SERVICE Client ON CONTRACT Talk
            CREATE SUBSCRIPTION Everything ON TOPIC prices TO SERVICE 'Audit'
            CREATE SUBSCRIPTION Metals ON TOPIC Prices TO SERVICE 'Server'
                WHERE market = 'metal' AND [trade-desk] = N'o''clock'
            """;
    private static final Map<String, String> METAL = Map.of("market", "metal", "trade-desk", "o'clock");

    @BeforeEach
    void createTopic() {
        ddl(DEFINITIONS);
    }

    private Topic prices() {
        return broker().topic("Prices");
    }

    @Test
    void eachSubscriberGetsWhatMatchesInOrder() {
        restart();
        prices().publish(keyed("gold", "1").withHeaders(METAL).withHeader("more", "headers"));
        prices().publishAll(List.of(
                keyed("gold", "2").withHeader("market", "metal"),
                keyed("gold", "3").withHeaders(METAL),
                keyed("gold", "4").withHeaders(METAL).withHeader("market", "Metal")));

        assertThat(labels(take(AUDIT))).containsExactly("1", "2", "3", "4");
        List<ReceivedMessage> metals = take(SERVER);
        assertThat(labels(metals)).containsExactly("1", "3");
        assertThat(metals.get(1).headers()).isEqualTo(METAL);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aServiceThatMatchesTwiceGetsTheMessageOnce() {
        prices().subscribe("Again", "Audit", Map.of("market", "metal"));
        prices().publish(note("once").withHeaders(METAL));

        assertThat(drain(AUDIT)).containsExactly("once");
    }

    @Test
    void eachSubscriberHasItsOwnCopyOfALongBody() {
        String text = longText("price");
        prices().publish(note(text).withHeaders(METAL));

        assertThat(drain(AUDIT)).containsExactly(text);
        settle();
        assertThat(drain(SERVER)).containsExactly(text);
        assertNothingIsLeft();
    }

    @Test
    void subscriptionsChangeWithTheTransaction() {
        one.run(() -> prices().subscribe("metals", "Server"));
        one.rollback();
        prices().publish(note("before"));
        withSecondServer(second -> second.createConnection().topic("PRICES").subscribe("metals", "Server"));
        assertThat(prices().unsubscribe("Everything")).isTrue();
        assertThat(prices().unsubscribe("Everything")).isFalse();
        prices().publish("Note", Body.text("after"));
        prices().unsubscribe("Metals");
        prices().publish(note(longText("for nobody")));

        assertThat(drain(AUDIT)).containsExactly("before");
        assertThat(drain(SERVER)).containsExactly("after");
        assertNothingIsLeft();
    }

    @Test
    void aSlowOrStoppedSubscriberHoldsUpNobody() {
        prices().publish(keyed("gold", "1").withHeaders(METAL));
        assertThat(take(one, SERVER)).containsExactly("1");
        prices().publish(keyed("gold", "2").withHeaders(METAL));
        one.commit();
        admin().pause(SERVER);
        prices().publish(keyed("gold", "3").withHeaders(METAL));
        assertThat(drain(AUDIT)).containsExactly("1", "2", "3");

        admin().resume(SERVER);
        settle();
        assertThat(drain(SERVER)).containsExactly("2", "3");
    }

    @Test
    void aFailingSubscriberHoldsUpNobody() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        var failing = Probe.failingOnBad();
        activate(SERVER, failing);
        prices().publish(keyed("gold", "bad").withHeaders(METAL));
        settle();
        prices().publish(keyed("gold", "next").withHeaders(METAL));
        settle();

        assertThat(failing.calls).containsExactly("bad");
        assertThat(drain(AUDIT)).containsExactly("bad", "next");
    }

    @Test
    void whatASubscriberRefusesIsKeptForIt() {
        ddl("ALTER SERVICE Server (DROP CONTRACT Talk)");
        prices().publishAll(
                        List.of(keyed("gold", "1").withHeaders(METAL), note("2").withHeaders(METAL)));
        assertThat(drain(AUDIT)).containsExactly("1", "2");
        assertThat(deadLetters()).containsExactlyInAnyOrder("1", "2");

        ddl("ALTER SERVICE Server (ADD CONTRACT Talk)");
        admin().retry(failures().stream().map(FailedMessage::id).toList());
        assertThat(drain(SERVER)).containsExactlyInAnyOrder("1", "2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aScriptPublishes() {
        ddl("""
                DECLARE @type sysname = 'Note'
                PUBLISH ON TOPIC Prices MESSAGE TYPE Note ('literal')
                PUBLISH ON TOPIC [prices] MESSAGE TYPE @type (N'vari' + N'able');
                BEGIN TRANSACTION; PUBLISH ON TOPIC Prices MESSAGE TYPE Note ('undone'); ROLLBACK
                """);

        assertThat(drain(AUDIT)).containsExactly("literal", "variable");
    }

    @Test
    void exportGivesAScriptThatBringsTheSameBack() {
        String exported = Export.script(engine.definitions().current());
        assertThat(exported)
                .contains("CREATE TOPIC [Prices] FROM SERVICE [Client] ON CONTRACT [Talk];")
                .contains("CREATE SUBSCRIPTION [Metals] ON TOPIC [Prices] TO SERVICE N'Server'"
                        + " WHERE [market] = N'metal' AND [trade-desk] = N'o''clock';");
        assertThat(admin().apply(exported)).isEmpty();

        ddl(
                "DROP SUBSCRIPTION Metals ON TOPIC Prices; DROP SUBSCRIPTION IF EXISTS Metals ON TOPIC Prices; DROP TOPIC Prices");
        assertThat(Export.script(engine.definitions().current())).doesNotContain("TOPIC");
        assertThat(admin().apply(exported)).hasSize(3);
        assertThat(Export.script(engine.definitions().current())).isEqualTo(exported);
    }

    @Test
    void mistakesAreNamed() {
        assertRefused(208, () -> broker().topic("Prises").publish(note("x")), "topic 'Prises'", "Prices");
        assertRefused(208, () -> broker().topic("Prises").subscribe("S", "Server"), "CREATE TOPIC");
        assertRefused(8432, () -> prices().publish(Message.of("Reply")));
        assertRefused(9615, () -> prices().publish("Document", Body.xml("<open>")));
        assertRefused(8412, () -> prices().subscribe("S", ""));
        assertRefused(0, () -> prices().subscribe("S".repeat(129), "Server"), "name");
        assertRefused(0, () -> prices().subscribe("S", "Server", Map.of("h", "\0")), "NUL");
        assertRefused(0, () -> ddl("CREATE TOPIC T FROM SERVICE Nobody ON CONTRACT Talk"), "service 'Nobody'");
        assertRefused(0, () -> ddl("CREATE SUBSCRIPTION S ON TOPIC Nothing TO SERVICE 'Server'"), "topic 'Nothing'");
        assertRefused(0, () -> ddl("CREATE SUBSCRIPTION Metals ON TOPIC Prices TO SERVICE 'Server'"), "already exists");
        assertRefused(
                0,
                () -> ddl("CREATE SUBSCRIPTION S ON TOPIC Prices TO SERVICE 'Server' WHERE a = '1' AND a = '2'"),
                "twice");
        assertRefused(
                0,
                () -> ddl("CREATE SUBSCRIPTION S ON TOPIC Prices TO SERVICE 'Server' WHERE a = '1' XOR b = '2'"),
                "XOR");
        assertRefused(0, () -> ddl("DROP SERVICE Client"), "topic 'Prices'");
        assertNothingIsLeft();
    }
}
