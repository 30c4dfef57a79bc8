package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Channel;
import io.parley.engine.dialog.Dialogs;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RenewalTest extends OneWay {
    @Test
    void anIdleDialogIsRemovedUnseenAndReplaced() {
        channel().send(keyed("a", "a1"));
        UUID first = take(SERVER).get(0).conversationHandle();
        assertNothingIsLeftOnceIdle();

        channel().send(keyed("a", "a2"));
        assertThat(take(SERVER)).singleElement().satisfies(message -> {
            assertThat(label(message)).isEqualTo("a2");
            assertThat(message.conversationHandle()).isNotEqualTo(first);
        });
        assertThat(drain(CLIENT)).isEmpty();
    }

    @Test
    void aDialogStaysWhileItsMessagesAreUnreadOrBeingRead() {
        channel().send(keyed("a", "a1"));
        advance(IDLE);
        assertThat(take(one, SERVER)).containsExactly("a1");
        advance(IDLE);
        channel().send(keyed("a", "a2"));
        assertThat(take(other, SERVER)).isEmpty();
        one.rollback();
        other.commit();

        advance(IDLE);
        assertThat(labels(take(SERVER))).containsExactly("a1", "a2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aKeyThatHoldsAMessageForTomorrowIsLeftAloneUntilThen() {
        String timers = "SELECT place FROM parley.message WHERE place < 0";
        channel().send(keyed("a", "tomorrow").withDelay(Duration.ofDays(1)));
        advance(IDLE);
        List<String> timer = database.column(timers);

        advance(Duration.ofHours(23));
        assertThat(database.column(timers)).hasSize(1).isEqualTo(timer);

        advance(Duration.ofHours(1));
        assertThat(drain(SERVER)).containsExactly("tomorrow");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void renewalPassesOverAKeyThatIsBeingSentOn() {
        channel().send(keyed("a", "a1"));
        drain(SERVER);
        one.run(() -> channel().send(keyed("a", "a2")));
        advance(IDLE);
        one.commit();
        settle();

        assertThat(drain(SERVER)).containsExactly("a2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aSendThatMeetsTheRenewalBeginsTheNextDialog() {
        channel().send(keyed("a", "a1"));
        drain(SERVER);
        engine.clock().advance(IDLE);
        var dialogs = new Dialogs(engine.store(), ChannelsAndTopics.CHANNELS);
        one.run(() -> dialogs.call(Renewal::reviewSome));
        var waiting = other.blocked(() -> channel().send(keyed("a", "a2")));
        one.commit();
        waiting.result();
        other.commit();

        assertThat(take(SERVER)).singleElement().satisfies(message -> {
            assertThat(label(message)).isEqualTo("a2");
            assertThat(message.sequenceNumber()).isZero();
        });
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aSuccessorWaitsUntilTheFailedDialogHasBeenConsumed() {
        channel().sendAll(List.of(keyed("a", "a1"), keyed("a", "a2").withDelay(Duration.ofHours(1))));
        engine.definitions().errorConversations();
        channel().send(keyed("a", "a3"));
        advance(IDLE);
        channel().send(keyed("a", "a4"));

        assertThat(drain(SERVER)).containsExactly("a1");
        advance(IDLE);
        assertThat(drain(SERVER)).isEmpty();
        advance(Duration.ofHours(1));
        assertThat(drain(SERVER)).containsExactly("a2");
        advance(Duration.ofSeconds(1));
        assertThat(drain(SERVER)).containsExactly("a3", "a4");
        assertThat(drain(CLIENT)).isEmpty();
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void whatAFailedDialogCouldNotDeliverBecomesDeadLettersOfTheSender() {
        Channel channel = broker().channel("Client", "Later", "Talk");
        channel.send(keyed("a", "refused"));
        ddl("CREATE SERVICE Later ON QUEUE ServerQueue");
        assertThat(failures()).singleElement().satisfies(letter -> {
            assertThat(letter.queue()).isEqualTo(CLIENT);
            assertThat(letter.reason()).contains("does not accept contract 'Talk'");
        });

        ddl("ALTER SERVICE Later (ADD CONTRACT Talk)");
        admin().retry(failures().get(0).id());
        channel.send(keyed("a", "accepted"));
        assertThat(drain(SERVER)).containsExactly("refused", "accepted");
        assertThat(drain(CLIENT)).isEmpty();
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aKeyOutlivesItsTargetService() {
        channel().send(keyed("a", "a1"));
        drain(SERVER);
        ddl("DROP SERVICE Server; CREATE SERVICE Server ON QUEUE ServerQueue (Talk)");
        channel().send(keyed("a", "a2"));
        settle();

        assertThat(drain(SERVER)).containsExactly("a2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aKeyOutlivesAnOperatorsCleanup() {
        channel().send(keyed("a", "a1"));
        take(SERVER).get(0).dialog().endWithCleanup();
        channel().send(keyed("a", "a2"));
        settle();

        assertThat(drain(SERVER)).containsExactly("a2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void theSendersQueueGetsNothingEvenAfterAMove() {
        channel().send(keyed("a", "a1"));
        drain(SERVER);
        ddl("CREATE QUEUE Elsewhere; ALTER SERVICE Client ON QUEUE Elsewhere");

        assertNothingIsLeftOnceIdle();
    }

    @Test
    void dialogsAreReusedAndRemovedAfterARestart() {
        channel().send(keyed("a", "a1"));
        restart();
        channel().send(keyed("a", "a2"));

        assertThat(labels(take(SERVER))).containsExactly("a1", "a2");
        assertNothingIsLeftOnceIdle();
    }
}
