package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Channel;
import io.parley.FailedMessage;
import io.parley.Message;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A message's time to live. */
class ExpiryTest extends Conformance {
    private static final Duration LIFE = Duration.ofMinutes(5);

    private static Message mortal(String text) {
        return note(text).withTimeToLive(LIFE);
    }

    private Channel channel() {
        return broker().channel("Client", "Server", "Talk");
    }

    /** Lets the time pass, with or without the background work that would notice. */
    private void outlive(boolean noticed) {
        engine.clock().advance(LIFE);
        if (noticed) {
            settle();
        }
    }

    @Test
    void aMessageThatIsReceivedInTimeLeavesNothing() {
        channel().send(mortal("quick"));
        advance(LIFE.minusMinutes(1));

        assertThat(take(SERVER))
                .singleElement()
                .satisfies(message -> assertThat(message.headers()).containsKey(Message.EXPIRY_HEADER));
        assertNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theDialogGoesOnWithoutTheExpiredMessages(boolean noticed) {
        Talk talk = open();
        talk.client().sendAll(List.of(mortal("1"), mortal("2"), note("3"), mortal("4"), mortal("5"), note("6")));
        talk.client().send(mortal("7"));
        outlive(noticed);

        assertThat(labels(take(SERVER))).containsExactly("3", "6");
        send(talk.client(), "8").end();
        assertThat(drain(SERVER)).containsExactly("8", "end");
        talk.server().end();
        assertOnlyDeadLettersAreLeft("1", "2", "4", "5", "7");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHandlerGetsNoExpiredMessageOfAChannel(boolean noticed) {
        channel()
                .sendAll(Stream.of(mortal("1"), note("2"), mortal("3"), mortal("4"), note("5"), mortal("6"))
                        .map(message -> message.withKey("k"))
                        .toList());
        channel().send(mortal("keyless" + "x".repeat(100_000)));
        outlive(noticed);
        var probe = new Probe();
        activate(SERVER, probe);
        awaitIdle();
        channel().send(note("7").withKey("k"));
        awaitIdle();

        assertThat(probe.calls).containsExactly("2", "5", "7");
        advance(Duration.ofMinutes(2));
        assertOnlyDeadLettersAreLeft("1", "3", "4", "6", "keyless" + "x".repeat(100_000));
    }

    @Test
    void theyLeaveTheDepthOfAQueueThatNobodyReads() {
        begin().sendAll(List.of(note("stays"), mortal("goes")));
        admin().pause(SERVER);
        outlive(true);

        assertThat(admin().queueStatus(SERVER).depth()).isOne();
        assertThat(labels(queue(SERVER).peek(ALL))).containsExactly("stays");
        assertThat(failures()).singleElement().satisfies(letter -> {
            assertThat(letter.queue()).isEqualTo(SERVER);
            assertThat(letter.reason()).contains("time to live");
        });
    }

    @Test
    void gapsDoNotMakeAChannelSeemConsumed() {
        channel()
                .sendAll(Stream.of(note("1"), mortal("2"), mortal("3"), note("4"))
                        .map(message -> message.withKey("k"))
                        .toList());
        outlive(true);
        assertThat(labels(platform.inTransaction(() -> queue(SERVER).receive(1))))
                .containsExactly("1");
        advance(Duration.ofMinutes(5));

        assertThat(drain(SERVER)).containsExactly("4");
    }

    @Test
    void aFailureBehindAnExpiredMessageIsCounted() {
        poison("MAX_ATTEMPTS = 2, RETRY_DELAY = 0, ACTION = DEAD_LETTER");
        begin().sendAll(List.of(mortal("late"), note("bad"), note("good")));
        outlive(false);
        var probe = Probe.failingOnBad();
        activate(SERVER, probe);
        settle();

        assertThat(probe.calls).containsExactly("bad", "bad", "good");
        assertThat(deadLetters()).containsExactlyInAnyOrder("late", "bad");
    }

    @Test
    void aParkedMessageExpiresAndFreesItsDialog() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        var probe = Probe.failingOnBad();
        activate(SERVER, probe);
        begin().sendAll(List.of(mortal("bad"), mortal("behind"), note("good")));
        settle();
        advance(LIFE);

        assertThat(probe.calls).containsExactly("bad", "good");
        assertThat(deadLetters()).containsExactlyInAnyOrder("bad", "behind");
        assertThat(failures()).anyMatch(letter -> letter.reason().contains("cannot handle bad"));
    }

    @Test
    void aMessageThatIsBeingHandledIsLeftAlone() {
        channel().send(mortal("in hand"));
        assertThat(take(one, SERVER)).containsExactly("in hand");
        outlive(true);
        one.commit();

        assertNothingIsLeft();
    }

    @Test
    void aMessageThatCommitsAfterItsTimeIsNotMissed() {
        one.run(() -> channel().send(mortal("late")));
        outlive(true);
        one.commit();

        assertOnlyDeadLettersAreLeft("late");
    }

    @Test
    void theTimeCountsFromTheEndOfADelay() {
        channel().send(mortal("delayed").withDelay(Duration.ofHours(1)));
        advance(Duration.ofMinutes(64));
        assertThat(deadLetters()).isEmpty();
        advance(Duration.ofMinutes(1));

        assertOnlyDeadLettersAreLeft("delayed");
    }

    @Test
    void oneThatExpiresInTheTransmissionQueueIsSetAsideWhenItArrives() {
        admin().pause(SERVER);
        begin().sendAll(List.of(mortal("1"), note("2")));
        outlive(true);
        admin().resume(SERVER);
        restart();
        advance(LIFE);

        assertThat(drain(SERVER)).containsExactly("2");
        assertThat(deadLetters()).containsExactly("1");
    }

    @Test
    void neitherARetryNorAMessageWithCopiedHeadersExpires() {
        channel().send(mortal("again"));
        outlive(true);
        FailedMessage letter = failures().get(0);
        channel().send(note("copy").withHeaders(letter.message().headers()));
        admin().retry(letter.id());
        advance(LIFE);

        assertThat(drain(SERVER)).containsExactlyInAnyOrder("again", "copy");
        assertNothingIsLeft();
    }

    @Test
    void manyPagesExpire() {
        channel()
                .sendAll(IntStream.range(0, 450)
                        .mapToObj(i -> mortal("m" + i).withKey("k" + i % 2))
                        .toList());
        outlive(true);

        assertThat(admin().queueStatus(SERVER).deadLetters()).isEqualTo(450);
        assertThat(drain(SERVER)).isEmpty();
        assertRefused(0, () -> note("x").withTimeToLive(Duration.ZERO), "time to live");
    }
}
