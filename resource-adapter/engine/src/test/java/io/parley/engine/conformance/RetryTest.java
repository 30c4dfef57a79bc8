package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.engine.activation.Readers;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator's retry and discard. */
class RetryTest extends Conformance {
    private final Probe probe = Probe.failingOnBad();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MAX_ATTEMPTS = 1, ACTION = PARK",
                "MAX_ATTEMPTS = 1",
                "RETRY_DELAY = 3600, MAX_RETRY_DELAY = 3600"
            })
    void aRetryDeliversAtOnceWithFreshAttemptsAndADiscardLetsTheDialogGoOn(String options) {
        poison(options);
        send(begin(), "bad 1", "bad 2", "last").end();
        activate(SERVER, probe);

        admin().discard(failures().get(0).id());
        awaitIdle();
        assertThat(probe.calls).containsExactly("bad 1", "bad 2");

        probe.mend();
        admin().retry(failures().get(0).id());
        awaitIdle();
        assertThat(probe.calls).containsExactly("bad 1", "bad 2", "bad 2", "last");
        assertThat(probe.attempts).containsOnly(1);
        assertNothingIsLeft();
    }

    @Test
    void deadLettersGoBackToTheirOpenDialogInTheOrderThatTheyWereSentIn() {
        Dialog client = deadLettersOnAnOpenDialog("bad 1", "bad 2", "bad 3");
        List<UUID> ids = new ArrayList<>(ids());
        Collections.reverse(ids);

        admin().retry(ids);

        List<ReceivedMessage> again = take(SERVER);
        assertThat(labels(again)).containsExactly("bad 1", "bad 2", "bad 3");
        assertThat(again)
                .extracting(ReceivedMessage::conversationHandle)
                .containsOnly(target(client).handle());
        target(client).end();
        client.end();
        assertNothingIsLeft();
    }

    @Test
    void aRetriedDeadLetterThatFailsAgainIsADeadLetterAgain() {
        deadLettersOnAnOpenDialog("bad");
        activate(SERVER, probe);

        admin().retry(ids());

        assertThat(deadLetters()).containsExactly("bad");
        assertThat(probe.calls).containsExactly("bad", "bad");
    }

    @Test
    void aDeadLetterOfAnEndedDialogComesOnARestoredSideThatThenEnds() {
        Dialog client = send(begin(), "a", "b");
        target(client).end();
        client.end();

        admin().retry(ids());

        List<ReceivedMessage> again = take(SERVER);
        assertThat(labels(again)).containsExactly("a", "b", "end");
        assertThat(again.get(0).dialog().conversationId()).isEqualTo(client.conversationId());
        again.get(0).dialog().end();
        assertNothingIsLeft();
    }

    @Test
    void deadLettersOfOneEndedDialogCanBeRetriedOneByOne() {
        Dialog client = send(begin(), "a", "b");
        target(client).end();
        client.end();

        ids().forEach(admin()::retry);
        activate(SERVER, probe);

        assertNothingIsLeft();
        assertThat(probe.calls).containsExactly("a", "b");
    }

    @Test
    void aDeadLetterThatNeverArrivedGoesOnANewDialog() {
        Dialog client = send(
                broker().newDialog("Client", "Later")
                        .contract("Talk")
                        .lifetime(ofHours(1))
                        .begin(),
                "a",
                "b");
        advance(ofHours(2));
        client.end();
        List<UUID> lost = failures().stream()
                .filter(failure -> failure.message().type().equals("Note"))
                .map(FailedMessage::id)
                .toList();
        ddl("CREATE SERVICE Later ON QUEUE ServerQueue (Talk)");

        admin().retry(lost);
        settle();

        List<ReceivedMessage> arrived = take(SERVER);
        assertThat(labels(arrived)).startsWith("a", "b");
        assertThat(arrived.get(0).dialog().conversationId()).isNotEqualTo(client.conversationId());
        assertThat(deadLetters()).doesNotContain("a", "b");
    }

    @Test
    void aDeadLetterWhoseServiceIsGoneIsKeptUntilItIsBack() {
        send(begin(), "a");
        ddl("DROP SERVICE Server");

        assertRefused(0, () -> admin().retry(ids()), "Server");
        assertThat(deadLetters()).containsExactly("a");

        ddl("CREATE SERVICE Server ON QUEUE ServerQueue (Talk)");
        admin().retry(ids());
        assertThat(drain(SERVER)).startsWith("a");
    }

    @Test
    void anUnknownIdOrARollbackChangesNothing() {
        deadLettersOnAnOpenDialog("bad");
        List<UUID> known = ids();
        UUID unknown = UUID.randomUUID();

        one.run(() -> assertRefused(0, () -> admin().retry(List.of(known.get(0), unknown)), unknown.toString()));
        one.run(() -> assertRefused(0, () -> admin().discard(List.of(known.get(0), unknown)), unknown.toString()));
        one.commit();
        one.run(() -> admin().retry(known));
        one.rollback();

        assertThat(deadLetters()).containsExactly("bad");
        assertThat(drain(SERVER)).isEmpty();
    }

    @Test
    void aSideThatIsRestoredWhileItsPeerIsOpenEndsOnlyOnce() {
        Dialog client = send(begin(), "a");
        target(client).end();

        admin().retry(ids());
        activate(SERVER, probe);
        awaitIdle();

        assertThat(probe.calls).containsExactly("a");
        assertThat(drain(CLIENT)).containsExactly("end");
        client.end();
        assertNothingIsLeft();
    }

    @Test
    void aSideThatIsRestoredAfterACleanupSwallowsNothingFromItsPeer() {
        Dialog client = deadLettersOnAnOpenDialog("bad");
        List<UUID> ids = ids();
        one.run(() -> send(client, "in flight"));
        target(client).endWithCleanup();
        one.commit();

        admin().retry(ids);
        send(client, "later");

        assertThat(drain(SERVER)).containsExactly("bad", "end");
        assertThat(drain(CLIENT)).containsExactly("error -8462");
        target(client).end();
        client.end();
        assertOnlyDeadLettersAreLeft("in flight", "later");
    }

    @Test
    void aReplyThatNeverArrivedCanBeRetriedToo() {
        Talk talk = open();
        admin().pause(CLIENT);
        send(talk.server(), "reply");
        talk.server().endWithError(42, "cancelled");
        admin().resume(CLIENT);

        admin().retry(ids());

        assertThat(drain(CLIENT)).containsExactly("error 42", "reply");
        talk.client().end();
        assertNothingIsLeft();
    }

    /** Answers each message twice. */
    public static class Echo {
        @OnMessage("Note")
        public void answer(String text, Dialog dialog) {
            send(dialog, text + "1", text + "2");
        }
    }

    @Test
    void repliesOnARestoredSideKeepTheirOrderAndHaveIdsOfTheirOwn() {
        Dialog client = send(begin(), "a", "b");
        send(target(client), "first").end();
        List<ReceivedMessage> replies = new ArrayList<>(take(CLIENT).subList(0, 1));
        client.end();
        activate(SERVER, new Echo());
        for (UUID id : ids()) {
            admin().retry(id);
            advance(ofHours(1));
        }

        admin().retry(ids());
        replies.addAll(platform.rolledBack(() -> queue(CLIENT).receive(4)));

        assertThat(labels(replies)).containsExactly("first", "a1", "a2", "b1", "b2");
        assertThat(replies).extracting(ReceivedMessage::messageId).doesNotHaveDuplicates();
        awaitIdle();
        again(client).end();
        assertOnlyDeadLettersAreLeft("a1", "a2", "b1", "b2");
    }

    @Test
    void twoOperatorsWhoRetryOneDeadLetterDeliverItOnce() {
        deadLettersOnAnOpenDialog("bad");
        UUID id = ids().get(0);

        one.run(() -> admin().retry(id));
        Step retry = () -> admin().retry(id);
        Pending<Void> second = other.start(retry.asCallable());
        eventually(
                () -> assertThat(second.isDone() || database.lockWaiters() > 0).isTrue());
        one.commit();
        assertRefused(0, second::result, id.toString());
        other.rollback();

        assertThat(drain(SERVER)).containsExactly("bad");
    }

    private Dialog deadLettersOnAnOpenDialog(String... texts) {
        poison("MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER");
        Dialog client = send(begin(), texts);
        try (Readers readers = activate(SERVER, probe)) {
            assertThat(failures())
                    .hasSize(texts.length)
                    .extracting(FailedMessage::state)
                    .containsOnly(State.DEAD_LETTER);
        }
        return client;
    }

    private List<UUID> ids() {
        return failures().stream().map(FailedMessage::id).toList();
    }
}
