package io.parley.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Side;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.Browser;
import io.parley.engine.admin.browse.History;
import io.parley.engine.admin.browse.Page;
import io.parley.engine.admin.browse.Party;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BrowserTest extends ScriptedBroker {
    private static final String SEND = "SEND ON CONVERSATION @h MESSAGE TYPE Request ('%s')\n";
    private static final String ANSWER = """
            DECLARE @h UNIQUEIDENTIFIER
            RECEIVE TOP (1) @h = conversation_handle FROM ShopQueue
            SEND ON CONVERSATION @h MESSAGE TYPE Reply ('yes')
            """;

    @BeforeEach
    void define() {
        run(SHOP);
    }

    @Test
    void theTransmissionQueueIsPagedWithinAndAcrossDialogs() {
        admin().pause("ShopQueue");
        ask(3);
        ask(4);

        List<BrowsedMessage> all = everyPage(cursor -> engine.browser().transmission(cursor, 2));

        assertThat(all).extracting(BrowsedMessage::location).hasSize(7).doesNotHaveDuplicates();
        assertThat(all).allSatisfy(message -> assertThat(message.status()).contains("ShopQueue"));
        assertThat(engine.browser()
                        .message(all.get(6).location())
                        .orElseThrow()
                        .body()
                        .asText())
                .isEqualTo(all.get(6).body().asText());
    }

    @Test
    void queuesAndDialogsArePagedToTheirEnd() {
        ask(3);
        ask(2);

        assertThat(everyPage(cursor -> engine.browser().queue("ShopQueue", cursor, 2)))
                .extracting(message -> message.body().asText())
                .containsExactly("m0", "m1", "m2", "m0", "m1");
        assertThat(everyPage(cursor -> engine.browser().parties(null, cursor, 3)))
                .extracting(Party::service)
                .containsExactlyInAnyOrder("Client", "Client", "Shop", "Shop");
        assertThat(engine.browser().links()).containsExactly(new Browser.Link("Client", "Asking", "Shop", 2));
    }

    @Test
    void aHistoryShowsEachRetainedMessageOnceAndIsFoundByEitherHandle() {
        run("ALTER QUEUE ShopQueue WITH RETENTION = ON; ALTER QUEUE ClientQueue WITH RETENTION = ON");
        ask(2);
        engine.clock().advance(Duration.ofSeconds(5));
        run(ANSWER);

        for (Party party : engine.browser().parties(null, null, 10).items()) {
            assertThat(steps(party.endpoint().handle()))
                    .containsExactly("INITIATOR m0 RETAINED", "INITIATOR m1 QUEUE", "TARGET yes QUEUE");
        }
    }

    @Test
    void aHistoryTellsWhatHasGoneFromWhatIsTooMuchToList() {
        ask(41);
        run(ANSWER);

        assertThat(steps(conversation()))
                .hasSize(34)
                .startsWith("INITIATOR 0+1 gone", "INITIATOR m1 QUEUE", "INITIATOR 2+9 left out", "INITIATOR m11 QUEUE")
                .endsWith("INITIATOR m40 QUEUE", "TARGET yes QUEUE");
    }

    @Test
    void turnsWithinOneMillisecondAreInOrderAndTheNewestAreShown() {
        run("ALTER QUEUE ShopQueue WITH RETENTION = ON");
        engine.clock().stop();
        takeTurns(20);

        assertThat(steps(conversation()))
                .hasSize(32)
                .startsWith("INITIATOR 0+5 left out and TARGET 0+5 left out", "INITIATOR m5 RETAINED")
                .endsWith(
                        "TARGET a18 RETAINED", "INITIATOR m19 RETAINED", "TARGET a19 RETAINED", "INITIATOR m20 QUEUE");
    }

    @Test
    void turnsThatHaveGoneAreNotGivenAnOrder() {
        takeTurns(3);

        assertThat(steps(conversation()))
                .containsExactly("INITIATOR 0+3 gone and TARGET 0+3 gone", "INITIATOR m3 QUEUE");
    }

    @Test
    void onlyADialogWithALifetimeExpires() {
        run(ASK);
        assertThat(engine.browser()
                        .history(conversation())
                        .orElseThrow()
                        .parties()
                        .values())
                .extracting(Party::expiresAt)
                .containsExactly(null, null);

        UUID handle = UUID.fromString(run(BEGIN + ", LIFETIME = 60 SELECT @h").get(0));
        assertThat(engine.browser()
                        .history(handle)
                        .orElseThrow()
                        .parties()
                        .get(Side.INITIATOR)
                        .expiresAt())
                .isBetween(
                        Instant.ofEpochMilli(engine.clock().millis()),
                        Instant.ofEpochMilli(engine.clock().millis() + 60_000));
    }

    @Test
    void aDialogThatHasEndedIsStillKnownByItsDeadLetters() {
        run(ASK + "END CONVERSATION @h");
        UUID conversation = conversation();
        UUID target = engine.browser()
                .parties("Shop", null, 1)
                .items()
                .get(0)
                .endpoint()
                .handle();
        run("END CONVERSATION '" + target + "'");

        History history = engine.browser().history(conversation).orElseThrow();
        assertThat(history.parties()).isEmpty();
        assertThat(List.of(history.initiator(), history.target())).containsExactly("Client", "Shop");
        assertThat(steps(conversation)).containsExactly("INITIATOR tea DEAD_LETTER");
        assertThat(engine.browser().history(UUID.randomUUID())).isEmpty();
    }

    @Test
    void lookingWaitsForNoTransaction() {
        ask(2);
        UUID conversation = conversation();
        try (var holder = platform.newSession();
                var viewer = platform.newSession()) {
            holder.run(() -> run(ANSWER + "END CONVERSATION @h"));

            viewer.run(() -> {
                assertThat(engine.browser().history(conversation)).isPresent();
                assertThat(engine.browser().queue("ShopQueue", null, 10).next()).isNull();
                assertThat(engine.browser().parties(null, null, 10).items()).hasSize(2);
                assertThat(engine.browser().transmission(null, 10).items()).isEmpty();
                assertThat(engine.browser().links()).hasSize(1);
            });
        }
    }

    private static void ask(int messages) {
        run(BEGIN
                + IntStream.range(0, messages)
                        .mapToObj(number -> SEND.formatted("m" + number))
                        .collect(Collectors.joining()));
    }

    private static UUID conversation() {
        return engine.browser()
                .parties("Shop", null, 1)
                .items()
                .get(0)
                .endpoint()
                .conversationId();
    }

    private static List<String> steps(UUID id) {
        return engine.browser().history(id).orElseThrow().steps().stream()
                .map(BrowserTest::described)
                .toList();
    }

    private static String described(History.Step step) {
        if (step instanceof History.Turns turns) {
            return described(turns.ofInitiator()) + " and " + described(turns.ofTarget());
        } else if (step instanceof History.Gap gap) {
            return gap.sender() + " " + gap.first() + "+" + gap.count() + (gap.leftOut() ? " left out" : " gone");
        }
        var stored = (History.Stored) step;
        return stored.sender() + " " + stored.message().body().asText() + " "
                + stored.message().location().area();
    }

    private static void takeTurns(int count) {
        run(BEGIN + "DECLARE @t UNIQUEIDENTIFIER\n" + SEND.formatted("m0")
                + IntStream.range(0, count)
                        .mapToObj(turn -> """
                                RECEIVE @t = conversation_handle FROM ShopQueue
                                SEND ON CONVERSATION @t MESSAGE TYPE Reply ('a%d')
                                RECEIVE @h = conversation_handle FROM ClientQueue
                                """.formatted(turn) + SEND.formatted("m" + (turn + 1)))
                        .collect(Collectors.joining()));
    }

    private static <T> List<T> everyPage(Function<String, Page<T>> reader) {
        List<T> all = new ArrayList<>();
        String cursor = null;
        do {
            Page<T> page = reader.apply(cursor);
            all.addAll(page.items());
            cursor = page.next();
        } while (cursor != null);
        return all;
    }
}
