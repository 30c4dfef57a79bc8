package io.parley.engine.conformance;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.AuditEntry;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.engine.admin.browse.Page;
import io.parley.engine.admin.failures.FailureGroups;
import java.net.ConnectException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Failures by cause, and retrying and discarding all that a filter means. */
class FailureGroupsTest extends Conformance {
    private static final FailureFilter EVERY = FailureFilter.ALL;
    private static final String BAD = "java.lang.IllegalStateException";
    private static final String DOWN = "java.net.ConnectException";
    private static final String UNREAD = "It was still unread when its dialog was ended";

    private final Probe probe = new Probe(message -> {
        if (label(message).startsWith("down")) {
            throw new IllegalArgumentException("no price for " + label(message), new ConnectException("refused"));
        }
        Probe.failIfBad(message);
    });

    private void park(String... texts) {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        activate(SERVER, probe);
        List.of(texts).forEach(text -> send(begin(), text));
        settle();
    }

    /** Makes dead letters of one new dialog's messages, and returns their texts. */
    private List<String> leaveUnread(String start, int count) {
        List<String> texts = IntStream.range(0, count).mapToObj(n -> start + n).toList();
        Dialog dialog = begin();
        dialog.sendAll(texts.stream().map(Conformance::note).toList());
        target(dialog).end();
        return texts;
    }

    @Test
    void theyAreGroupedByQueueAndInnermostException() {
        engine.clock().stop();
        Instant start = Instant.ofEpochMilli(engine.clock().millis());
        leaveUnread("a", 1);
        park("bad 1", "down 1", "down 2");
        poison("ACTION = DEAD_LETTER");
        advance(ofSeconds(5));
        send(begin(), "down 3");
        settle();

        assertThat(admin().failureGroups(EVERY))
                .containsExactly(
                        new FailureGroup(SERVER, DOWN, 2, 1, start, start.plusSeconds(5)),
                        new FailureGroup(SERVER, UNREAD, 0, 1, start, start),
                        new FailureGroup(SERVER, BAD, 1, 0, start, start));
        assertThat(totals(EVERY.inQueue("serverqueue").inState(State.PARKED))).containsExactly(2L, 1L);
        assertThat(totals(EVERY.withCause(DOWN).failedUntil(start))).containsExactly(2L);
        assertThat(totals(EVERY.inQueue(CLIENT))).isEmpty();
        assertThat(engine.admin().countFailures(EVERY.inQueue(CLIENT)).leftOut())
                .isEqualTo(5);
        assertThatThrownBy(() -> totals(EVERY.inQueue("Nowhere"))).hasMessageContaining("Nowhere");
    }

    private List<Long> totals(FailureFilter filter) {
        return admin().failureGroups(filter).stream().map(FailureGroup::total).toList();
    }

    @Test
    void aFailureMovesWithItsServiceToAnotherQueue() {
        park("bad");
        ddl("CREATE QUEUE Other; ALTER SERVICE Server ON QUEUE Other");

        assertThat(admin().failureGroups(EVERY)).extracting(FailureGroup::queue).containsExactly("Other");
        assertThat(admin().queueStatus("Other").parked()).isOne();
    }

    @Test
    void pagesHaveEachOnceAlthoughAllFailedAtOneTime() {
        engine.clock().stop();
        List<String> unread = leaveUnread("a", 7);
        park("bad 1", "bad 2", "bad 3", "down");
        FailureGroups counted = engine.admin().countFailures(EVERY);

        List<String> seen = new ArrayList<>();
        String cursor = null;
        do {
            Page<FailedMessage> page = counted.page(cursor, 3);
            page.items().forEach(failed -> seen.add(failed.message().body().asText()));
            cursor = page.next();
        } while (cursor != null);

        assertThat(seen).startsWith(unread.toArray(String[]::new)).endsWith("down");
        assertThat(seen.subList(7, seen.size() - 1)).containsExactlyInAnyOrder("bad 1", "bad 2", "bad 3");
    }

    @Test
    void aGroupIsRetriedOnceAndAnotherDiscardedButNotWhatFailedLater() {
        park("bad 1", "bad 2", "down 1");
        List<FailureGroup> seen = admin().failureGroups(EVERY);
        advance(ofSeconds(1));
        send(begin(), "down 2");
        settle();

        assertThat(admin().retryAll(EVERY.withCause(BAD), count -> {})).isEqualTo(2);
        assertThat(admin().discardAll(seen.get(1).filter(), count -> {})).isOne();
        settle();

        assertThat(probe.calls).containsExactlyInAnyOrder("bad 1", "bad 1", "bad 2", "bad 2", "down 1", "down 2");
        assertThat(failures())
                .extracting(failed -> failed.message().body().asText())
                .containsExactlyInAnyOrder("bad 1", "bad 2", "down 2");
        assertThat(admin().audit(5).get(1))
                .extracting(AuditEntry::action, AuditEntry::affected, AuditEntry::finished)
                .containsExactly("retry all failures, with cause " + BAD, 2L, true);
    }

    @Test
    void batchesKeepTheOrderAndPassOverWhatHasGone() {
        engine.clock().stop();
        List<String> first = leaveUnread("a", 210);
        advance(ofSeconds(1));
        leaveUnread("b", 3);
        FailedMessage gone = failures().get(211);

        List<Long> progress = new ArrayList<>();
        long retried = admin().retryAll(EVERY, count -> {
            if (progress.isEmpty()) {
                admin().discard(gone.id());
            }
            progress.add(count);
        });

        assertThat(progress).containsExactly(210L, retried).endsWith(212L);
        assertThat(drain(SERVER)).containsSequence(first).containsSequence("b0", "b2", "end");
        assertThat(admin().audit("retry", 5)).extracting(AuditEntry::affected).containsExactly(212L);
    }

    @Test
    void whatFailsAnewDuringADiscardIsLeftAlone() {
        engine.clock().stop();
        leaveUnread("a", 200);
        advance(ofSeconds(1));
        park("bad 1");
        UUID parked = failures().get(200).id();
        FailureFilter confirmed = EVERY.failedUntil(failures().get(200).failedAt());

        long discarded = admin().discardAll(confirmed, count -> {
            advance(ofSeconds(1));
            admin().retry(parked);
            settle();
        });

        assertThat(discarded).isEqualTo(200);
        assertThat(failures()).extracting(FailedMessage::id).containsExactly(parked);
    }

    @Test
    void oneThatIsCutShortHasATrueEntry() {
        leaveUnread("a", 200);
        advance(ofSeconds(1));
        leaveUnread("b", 1);

        assertThatThrownBy(() -> admin().discardAll(EVERY, count -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);

        assertThat(deadLetters()).containsExactly("b0");
        assertThat(admin().audit(5))
                .extracting(AuditEntry::affected, AuditEntry::finished)
                .containsExactly(tuple(200L, false));
    }

    @Test
    void aDialogThatCannotBeRetriedDoesNotRefuseTheRest() {
        ddl("CREATE SERVICE Doomed ON QUEUE ServerQueue (Talk)");
        send(broker().newDialog("Client", "Doomed").contract("Talk").begin(), "orphan");
        ddl("DROP SERVICE Doomed");
        leaveUnread("a", 2);

        assertThatThrownBy(() -> admin().retryAll(EVERY, count -> {}))
                .hasMessageContainingAll("done for 2 message(s), and 1 more were left", "Doomed");

        assertThat(deadLetters()).containsExactly("orphan");
        assertThat(drain(SERVER)).containsExactly("a0", "a1", "end");
    }

    @Test
    void aGroupThatIsHeldIsWaitedForWhenTheOthersAreDone() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        Talk held = open();
        park("bad 2");
        send(held.client(), "bad 1");
        settle();
        one.run(() -> send(again(held.server()), "in hand"));

        var discarding = CompletableFuture.supplyAsync(() -> admin().discardAll(EVERY, count -> {}));
        eventually(() -> assertThat(totals(EVERY)).containsExactly(1L));
        one.commit();

        assertThat(discarding.join()).isEqualTo(2);
    }
}
