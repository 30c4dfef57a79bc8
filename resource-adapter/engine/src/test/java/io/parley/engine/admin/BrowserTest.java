package io.parley.engine.admin;

import static io.parley.engine.conformance.Conformance.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.Body;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.Message;
import io.parley.Side;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.browse.FilteredPage;
import io.parley.engine.admin.browse.NamedSide;
import io.parley.engine.admin.browse.Page;
import io.parley.engine.admin.browse.Paging;
import io.parley.engine.admin.browse.QueueFilter;
import io.parley.engine.admin.browse.Transmissions;
import io.parley.engine.admin.watch.PairFigures;
import io.parley.engine.model.trend.ServicePair;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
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
        admin().failures(100).forEach(left -> admin().discard(left.id()));
    }

    @Test
    void theTransmissionQueueIsPagedWithinAndAcrossDialogs() {
        admin().pause("ShopQueue");
        ask(3);
        ask(4);

        List<BrowsedMessage> all = everyPage(
                cursor -> transmission(cursor, 2).messages().page().map(unsent -> Optional.of(unsent.message())));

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
    void theTransmissionQueueIsGroupedAndTellsOfWhatWasNeverDelivered() {
        admin().pause("ShopQueue");
        ask(3);
        ask(4);
        run(ASK.replace("'Shop'", "'Nowhere'"));

        assertThat(transmission(null, 1).groups())
                .extracting(group -> group.heading().from() + " "
                        + group.heading().to() + " " + group.dialogs() + " " + group.messages())
                .containsExactly("Client Shop 2 7", "Client Nowhere 1 1");
        assertThat(engine.browser()
                        .transmission(heading -> heading.to().equals("Nowhere"), new Paging(null, 5, Paging.ALL))
                        .messages()
                        .page()
                        .total())
                .isEqualTo(1);
        assertThat(transmission(null, 1).undelivered()).isZero();

        admin().endDialogs(DialogSelector.ALL.withFarService("Shop"), false, count -> {});

        assertThat(transmission(null, 1).undelivered()).isEqualTo(7);
    }

    @Test
    void aQueueIsFilteredByTypeAndState() {
        ask(2);
        askLater("later", 1, Duration.ofHours(1));

        assertThat(queue(new QueueFilter(null, QueueFilter.State.DELAYED), null, 5)
                        .items())
                .extracting(message -> message.body().asText())
                .containsExactly("later");
        assertThat(queue(new QueueFilter("Request", QueueFilter.State.WAITING), null, 1)
                        .total())
                .isEqualTo(2);
        assertThat(queue(new QueueFilter("Reply", null), null, 5).total()).isZero();
    }

    @Test
    void aQueueIsListedByAgeWhateverItsPrioritiesAndDelaysAndOnlyAsFarAsItsReach() {
        ask(1);
        askLater("last due", 1, Duration.ofHours(2));
        run("CREATE BROKER PRIORITY Urgent FOR CONVERSATION SET (PRIORITY_LEVEL = 9)");
        ask(2);
        askLater("many", 1100, Duration.ofHours(1));
        run(BEGIN + SEND.formatted("newest") + "BEGIN CONVERSATION TIMER (@h) TIMEOUT = 600");

        Page<BrowsedMessage> whole = queue(QueueFilter.ALL, null, 5);
        assertThat(whole.total()).isEqualTo(1105);
        assertThat(bodies(whole)).containsExactly("m0", "last due", "m0", "m1", "many");
        assertThat(bodies(queue(QueueFilter.ALL, Page.LAST, 2))).containsExactly("many", "newest");

        FilteredPage<BrowsedMessage> part =
                engine.browser().queue("ShopQueue", QueueFilter.ALL, new Paging(null, 5, 3));
        assertThat(part.complete()).isFalse();
        assertThat(part.examined()).isLessThan(600);
        assertThat(part.page().items())
                .map(BrowserTest::identity)
                .isEqualTo(whole.items().stream().map(BrowserTest::identity).toList());
        assertThat(engine.browser()
                        .queue("ClientQueue", QueueFilter.ALL, new Paging(null, 5, 3))
                        .page()
                        .items())
                .isEmpty();
    }

    @Test
    void aMessageThatTurnedItsQueueOffIsFailingAndNotWaiting() {
        ask(2);
        for (int attempt = 0; attempt < 5; attempt++) {
            platform.rolledBack(
                    () -> engine.createConnection().queue("ShopQueue").receive(1));
        }

        eventually(() -> assertThat(admin().queueStatus("ShopQueue").enabled()).isFalse());
        assertThat(bodies(queue(new QueueFilter(null, QueueFilter.State.FAILING), null, 5)))
                .containsExactly("m0");
        assertThat(bodies(queue(new QueueFilter(null, QueueFilter.State.WAITING), null, 5)))
                .containsExactly("m1");
    }

    @Test
    void queuesAndDialogsArePagedToTheirEnd() {
        ask(3);
        ask(2);

        assertThat(everyPage(cursor -> queue(QueueFilter.ALL, cursor, 2)))
                .extracting(message -> message.body().asText())
                .containsExactly("m0", "m1", "m2", "m0", "m1");
        assertThat(everyPage(cursor -> engine.browser()
                        .sides(DialogSelector.ALL, new Paging(cursor, 3, Paging.ALL))
                        .page()))
                .extracting(DialogSide::service)
                .containsExactlyInAnyOrder("Client", "Client", "Shop", "Shop");
        assertThat(engine.monitor().pairs())
                .extracting(PairFigures::pair, PairFigures::contracts, PairFigures::dialogs)
                .containsExactly(tuple(new ServicePair("Client", "Shop"), List.of("Asking"), 2L));
    }

    @Test
    void aHistoryShowsEachRetainedMessageOnceAndIsFoundByEitherHandle() {
        run("ALTER QUEUE ShopQueue WITH RETENTION = ON; ALTER QUEUE ClientQueue WITH RETENTION = ON");
        ask(2);
        engine.clock().advance(Duration.ofSeconds(5));
        run(ANSWER);

        for (DialogSide side : admin().dialogs(DialogSelector.ALL, 10)) {
            assertThat(steps(side.handle()))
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
                .extracting(NamedSide::expiresAt)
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
        UUID target = shop().handle();
        run("END CONVERSATION '" + target + "'");

        DialogHistory history = engine.browser().history(conversation).orElseThrow();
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
                assertThat(queue(QueueFilter.ALL, null, 10).next()).isNull();
                assertThat(admin().dialogs(DialogSelector.ALL, 10)).hasSize(2);
                assertThat(transmission(null, 10).groups()).isEmpty();
                assertThat(engine.monitor().pairs()).hasSize(1);
            });
        }
    }

    private static void ask(int messages) {
        run(BEGIN
                + IntStream.range(0, messages)
                        .mapToObj(number -> SEND.formatted("m" + number))
                        .collect(Collectors.joining()));
    }

    private static void askLater(String text, int messages, Duration delay) {
        engine.createConnection()
                .newDialog("Client", "Shop")
                .contract("Asking")
                .begin()
                .sendAll(Collections.nCopies(
                        messages, Message.of("Request", Body.text(text)).withDelay(delay)));
    }

    private static List<String> bodies(Page<BrowsedMessage> page) {
        return page.items().stream().map(message -> message.body().asText()).toList();
    }

    private static DialogSide shop() {
        return admin().dialogs(DialogSelector.ALL.withService("Shop"), 1).get(0);
    }

    private static Page<BrowsedMessage> queue(QueueFilter filter, String cursor, int size) {
        return engine.browser()
                .queue("ShopQueue", filter, new Paging(cursor, size, Paging.ALL))
                .page();
    }

    private static Transmissions transmission(String cursor, int size) {
        return engine.browser().transmission(heading -> true, new Paging(cursor, size, Paging.ALL));
    }

    private static UUID conversation() {
        return shop().conversationId();
    }

    private static List<String> steps(UUID id) {
        return engine.browser().history(id).orElseThrow().steps().stream()
                .map(BrowserTest::described)
                .toList();
    }

    private static String described(DialogHistory.Step step) {
        if (step instanceof DialogHistory.Turns turns) {
            return described(turns.ofInitiator()) + " and " + described(turns.ofTarget());
        } else if (step instanceof DialogHistory.Gap gap) {
            return gap.sender() + " " + gap.first() + "+" + gap.count() + (gap.leftOut() ? " left out" : " gone");
        }
        var stored = (DialogHistory.Stored) step;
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

    private static Object identity(Object item) {
        return item instanceof BrowsedMessage message ? message.location() : item;
    }

    private static <T> List<T> everyPage(Function<String, Page<T>> reader) {
        List<T> all = new ArrayList<>();
        String cursor = null;
        do {
            Page<T> page = reader.apply(cursor);
            all.addAll(page.items());
            cursor = page.next();
        } while (cursor != null);

        List<T> backwards = new ArrayList<>();
        for (cursor = Page.LAST; cursor != null; ) {
            Page<T> page = reader.apply(cursor);
            assertThat(page.total()).isEqualTo(all.size());
            // The first page is always a full one, and may overlap the one after it.
            backwards.addAll(0, page.items().subList(0, Math.min(page.items().size(), all.size() - backwards.size())));
            cursor = page.previous();
        }
        assertThat(backwards)
                .map(BrowserTest::identity)
                .isEqualTo(all.stream().map(BrowserTest::identity).toList());
        return all;
    }
}
