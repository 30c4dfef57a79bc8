package io.parley.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Channel;
import io.parley.Dialog;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.Message;
import io.parley.MessageSelector;
import io.parley.MessageTypes;
import io.parley.Story;
import io.parley.Story.Event;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StoryTest extends ScriptedBroker {
    private static final long ALL = Long.MAX_VALUE;

    private BrokerConnection broker;

    @BeforeEach
    void define() {
        Stream.of("Orders", "Stock", "Payment", "Bank")
                .forEach(
                        name -> run("CREATE QUEUE %1$s CREATE SERVICE %1$s ON QUEUE %1$s ([DEFAULT])".formatted(name)));
        admin().failures(100).forEach(left -> admin().discard(left.id()));
        broker = engine.createConnection();
    }

    @Test
    void aGroupKeyTellsTheWholeOrderAcrossServices() {
        order("4711");
        begin("Orders", "Stock", "4712").send(text("other"));

        Story story = admin().search(" 4711 ", ALL);

        assertThat(story.timeline())
                .extracting(StoryTest::line)
                .containsExactly(
                        "Orders>Stock BEGUN",
                        "Orders>Stock WAITING reserve tea",
                        "Orders>Payment BEGUN",
                        "Orders>Payment GONE",
                        "Payment>Bank BEGUN",
                        "Payment>Bank NOT_TRANSMITTED debit Müller",
                        "Orders>Payment TIMER");
        assertThat(story.waits())
                .extracting(wait -> wait.service() + ">" + wait.forService())
                .containsExactly("Orders>Stock", "Orders>Payment", "Payment>Bank");
        assertThat(story.waits().get(1).reason()).contains("neither answered nor ended");
        assertThat(story.waits().get(2).reason()).contains("has not been transmitted", "Bank");
        assertThat(story.sides()).hasSize(5);
        assertThat(story.complete()).isTrue();
    }

    @Test
    void anyKeyHeaderWordOrIdLeadsToTheSameOrder() {
        Dialog stock = order("4711");
        begin("Orders", "Stock", "4712").send(text("other"));
        List<DialogSide> sides = admin().search("4711", ALL).sides();
        UUID message = broker.queue("Stock").peek(1).get(0).messageId();

        Stream<String> ids = Stream.of(
                        stock.conversationId(), stock.handle(), stock.group().id(), message)
                .map(UUID::toString)
                .flatMap(id ->
                        Stream.of(id, id.substring(0, 8), id.substring(0, 7), "{" + id.toUpperCase(Locale.ROOT) + "}"));
        assertThat(Stream.concat(Stream.of("P-9", "c-17", "customer=c-17", "tea", "Müller"), ids))
                .allSatisfy(text ->
                        assertThat(admin().search(text, ALL).sides()).as(text).isEqualTo(sides));
        assertThat(admin().search("tea", ALL).timeline())
                .filteredOn(Event::matches)
                .extracting(Event::body)
                .containsExactly("reserve tea");
        assertThat(admin().search("4711", ALL).guessed()).isFalse();
        assertThat(admin().search(message.toString().substring(0, 7), ALL).guessed())
                .isTrue();
        assertThat(admin().search("c-1", ALL).timeline()).isEmpty();
    }

    @Test
    void aSearchSaysHowFarItLookedAndFindsAnOldMessageOfALongDialog() {
        Dialog dialog = begin("Orders", "Stock", "long");
        dialog.sendAll(IntStream.range(0, 60)
                .mapToObj(number -> text("<" + number + ">"))
                .toList());

        Story near = admin().search("<20>", 10);
        assertThat(near.timeline()).isEmpty();
        assertThat(near.examined()).isEqualTo(10);
        assertThat(near.complete()).isFalse();
        assertThat(admin().search("long", 1).sides()).hasSize(2);

        Story far = admin().search("<20>", 60);
        assertThat(far.complete()).isTrue();
        assertThat(far.timeline())
                .extracting(event -> event.kind() + " " + event.body())
                .startsWith("BEGUN ", "WAITING <0>", "NOT_LISTED ", "WAITING <20>", "NOT_LISTED ", "WAITING <50>");
    }

    @Test
    void aBodyBeyondTheReachIsPassedOverAndSaidToBe() {
        begin("Orders", "Stock", "big").sendAll(List.of(text("x".repeat(200_000) + "needle"), text("pin")));

        assertThat(admin().search("needle", 10))
                .matches(story -> !story.complete() && story.timeline().isEmpty());
        assertThat(admin().search("pin", 10).sides()).hasSize(2);
        assertThat(admin().search("needle", 1000).sides()).hasSize(2);
    }

    @Test
    void aDialogThatHasEndedIsFoundByItsDeadLetter() {
        Dialog dialog = begin("Orders", "Stock", "4713");
        dialog.send(text("unread"));
        dialog.end();
        admin().endDialogs(DialogSelector.ALL.withService("Stock"), false, count -> {});

        for (Object text : List.of(
                "4713",
                "unread",
                dialog.conversationId(),
                admin().failures(1).get(0).id())) {
            Story story = admin().search(text.toString(), ALL);
            assertThat(story.timeline()).extracting(StoryTest::line).containsExactly("Orders>Stock DEAD_LETTER unread");
            assertThat(story.waits())
                    .singleElement()
                    .matches(wait -> wait.reason().contains("needs an operator"));
        }
    }

    @Test
    void aCorrectedBodyIsFoundByWhatItWas() {
        begin("Orders", "Stock", "4715").send(text("mistyped"));
        admin().endDialogs(DialogSelector.ALL.withService("Stock"), false, count -> {});
        admin().retry(admin().failures(1).get(0).id(), Body.text("mended"));

        assertThat(admin().search("mistyped", ALL).timeline())
                .filteredOn(Event::matches)
                .extracting(StoryTest::line)
                .containsExactly("Orders>Stock AUDIT mistyped");
        admin().erase(MessageSelector.text("mistyped"));
    }

    @Test
    void messagesWithoutADialogAreOnTheTimelineToo() {
        Channel channel = broker.channel("Orders", "Stock", "DEFAULT");
        channel.schedule("remind 4714", text("wake up").withDelay(Duration.ofDays(3)));
        channel.send(text("now").withKey("4714"));

        assertThat(admin().search("4714", ALL).timeline())
                .extracting(StoryTest::line)
                .containsExactly("Orders>Stock BEGUN", "Orders>Stock WAITING now", "Orders>Stock SCHEDULED wake up");
        channel.cancel("remind 4714");
    }

    @Test
    void aCommonWordGivesAPartAndSaysSo() {
        IntStream.range(0, 21)
                .forEach(number -> begin("Orders", "Stock", "k" + number).send(text("common")));

        assertThat(admin().search("common", ALL))
                .matches(story -> story.cut() && story.sides().size() == 40);
        assertThatThrownBy(() -> admin().search(" ", ALL)).hasMessageContaining("0 characters");
    }

    /** Stock has yet to read, Payment has asked the Bank, and the Bank's queue is off. */
    private Dialog order(String number) {
        Dialog stock = begin("Orders", "Stock", number);
        stock.send(text("reserve tea").withHeaders(Map.of("customer", "c-17")).withKey("P-9"));
        engine.clock().advance(Duration.ofSeconds(1));
        Dialog payment = begin("Orders", "Payment", number);
        payment.send(text("pay"));
        payment.setTimer(Duration.ofHours(1));
        engine.clock().advance(Duration.ofSeconds(1));
        admin().pause("Bank");
        run("""
                DECLARE @t UNIQUEIDENTIFIER, @b UNIQUEIDENTIFIER
                RECEIVE @t = conversation_handle FROM Payment
                BEGIN DIALOG @b FROM SERVICE Payment TO SERVICE 'Bank' WITH RELATED_CONVERSATION = @t, ENCRYPTION = OFF
                SEND ON CONVERSATION @b (0x%s)""".formatted(HexFormat.of().formatHex("debit Müller".getBytes(StandardCharsets.ISO_8859_1))));
        return stock;
    }

    private Dialog begin(String from, String to, String key) {
        return broker.newDialog(from, to).groupKey(key).begin();
    }

    private static Message text(String body) {
        return Message.of(MessageTypes.DEFAULT, Body.text(body));
    }

    private static String line(Event event) {
        return (event.fromService() + ">" + event.toService() + " " + event.kind() + " " + event.body()).strip();
    }
}
