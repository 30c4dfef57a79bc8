package io.parley.engine.conformance;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.OnFailure;
import io.parley.PermanentFailure;
import io.parley.ReceivedMessage;
import io.parley.RetryLater;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a handler's failures are counted and backed off. */
class AttemptsTest extends Conformance {
    @BeforeEach
    void backOffForHours() {
        poison("RETRY_DELAY = 3600, MAX_RETRY_DELAY = 10800, ACTION = PARK");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unchecked", "checked", "error", "rollback only", "veto", "swallowed"})
    void everyKindOfFailureRollsBackAllAndCountsOnce(String how) {
        activate(SERVER, new Probe(message -> {
            record("undone");
            send(message.dialog(), "undone");
            switch (how) {
                case "unchecked" -> throw new IllegalStateException("unchecked");
                case "checked" -> throw new IOException("checked");
                case "error" -> throw new StackOverflowError("error");
                case "rollback only" -> platform.transactionManager().setRollbackOnly();
                case "veto" ->
                    platform.beforeCommit(() -> {
                        throw new IllegalStateException("veto");
                    });
                default -> swallowAFailureThatUndoesTheTransaction();
            }
        }));
        send(begin(), "a");

        assertThat(failures()).singleElement().satisfies(failure -> {
            assertThat(failure.state()).isEqualTo(State.RETRYING);
            assertThat(failure.attempts()).isEqualTo(1);
            assertThat(failure.reason()).containsIgnoringCase(how.split(" ")[0]);
        });
        assertThat(ledger()).isEmpty();
        assertThat(drain(CLIENT)).isEmpty();
    }

    @Test
    void theCountAndTheLastErrorSurviveARestart() {
        Probe.Behaviour failing = message -> {
            throw new IllegalStateException("attempt " + message.attempt(), new IOException("the cause"));
        };
        Dialog client = send(begin(), "a");
        activate(SERVER, new Probe(failing));
        settle();

        restart();
        var probe = new Probe(failing);
        activate(SERVER, probe);
        settle();
        assertThat(probe.calls).as("the back-off survives too").isEmpty();
        advance(ofHours(1));

        assertThat(failures()).singleElement().satisfies(failure -> {
            assertThat(failure.attempts()).isEqualTo(2);
            assertThat(failure.reason()).contains("IllegalStateException", "attempt 2");
            assertThat(failure.stackTrace()).contains(AttemptsTest.class.getName(), "Caused by", "the cause");
            assertThat(failure.conversationId()).isEqualTo(client.conversationId());
            assertThat(List.of(failure.queue(), failure.fromService(), failure.toService(), failure.contract()))
                    .containsExactly(SERVER, "Client", "Server", "Talk");
        });
        probe.mend();
        advance(ofHours(2));
        assertThat(probe.attempts).containsExactly(2, 3);
        assertThat(failures()).isEmpty();
    }

    @Test
    void theWaitDoublesUpToTheMaximum() {
        Probe probe = Probe.failingOnBad();
        activate(SERVER, probe);
        send(begin(), "bad");

        int calls = 1;
        for (int minutes : new int[] {60, 120, 180, 180}) {
            advance(ofMinutes(minutes * 3 / 4));
            assertThat(probe.calls).hasSize(calls);
            advance(ofMinutes(minutes / 4));
            assertThat(probe.calls).hasSize(++calls);
        }
        assertThat(failures()).extracting(FailedMessage::state).containsExactly(State.PARKED);
    }

    @Test
    void messagesThatFailedTogetherDoNotComeBackTogether() {
        Probe probe = Probe.failingOnBad();
        platform.commit(() -> IntStream.range(0, 40).forEach(i -> send(begin(), "bad")));
        activate(SERVER, probe);

        advance(ofMinutes(54));

        assertThat(probe.attempts.stream().filter(attempt -> attempt == 2).count())
                .isBetween(1L, 39L);
    }

    @Test
    void aFractionOfASecondPassesWithoutATestToDriveIt() {
        poison("RETRY_DELAY = 0.02, MAX_RETRY_DELAY = 0.05");
        restart(BY_HAND.withHousekeeping(true));
        Probe probe = Probe.failingOnBad();
        activate(SERVER, probe);

        send(begin(), "bad");

        eventually(() -> assertThat(probe.attempts).containsExactly(1, 2, 3, 4, 5));
    }

    @Test
    void aFailingMessageHoldsUpItsOwnDialogAndNotItsGroup() {
        ddl("ALTER QUEUE ClientQueue WITH POISON_MESSAGE_HANDLING (RETRY_DELAY = 3600, MAX_RETRY_DELAY = 3600)");
        Talk failing = open(newDialog().groupKey("order"));
        Talk sibling = open(newDialog().groupKey("order"));
        send(failing.server(), "bad", "behind");
        send(sibling.server(), "sibling");
        Probe probe = Probe.failingOnBad();

        activate(ReaderSettings.of(CLIENT), probe);
        settle();
        send(failing.server(), "later");
        assertThat(drain(CLIENT)).isEmpty();
        awaitIdle();
        assertThat(probe.calls).containsExactly("bad", "sibling");

        probe.mend();
        advance(ofHours(1));
        assertThat(probe.calls).containsExactly("bad", "sibling", "bad", "behind", "later");
    }

    @Test
    void noOtherReaderOfThisServerGetsInBeforeTheFailureIsRecorded() {
        Probe probe = Probe.failingOnBad();
        platform.commit(() -> IntStream.range(0, 60).forEach(i -> send(begin(), "bad " + i)));

        activate(ReaderSettings.of(SERVER), probe);

        assertThat(failures()).hasSize(60).extracting(FailedMessage::attempts).containsOnly(1);
        assertThat(probe.calls).hasSize(60);
    }

    @Test
    void retryLaterWaitsAsLongAsItSaysAndUsesUpNoAttempt() {
        poison("MAX_ATTEMPTS = 1");
        var probe = new Probe(message -> {
            record("undone");
            throw new RuntimeException("as a container wraps it", new RetryLater(ofDays(2)));
        });
        activate(SERVER, probe);
        send(begin(), "a");

        advance(ofDays(1));
        assertThat(probe.calls).hasSize(1);
        advance(ofDays(1));
        probe.mend();
        advance(ofDays(2));

        assertThat(probe.attempts).containsExactly(1, 1, 1);
        assertThat(ledger()).isEmpty();
        assertThat(failures()).isEmpty();
    }

    @Test
    void aPermanentFailureSkipsTheRemainingAttempts() {
        var probe = new Probe(message -> {
            throw new PermanentFailure("no such product");
        });
        activate(SERVER, probe);
        send(begin(), "a");
        advance(ofDays(1));

        assertThat(probe.calls).hasSize(1);
        assertThat(failures())
                .extracting(FailedMessage::state, FailedMessage::attempts)
                .containsExactly(tuple(State.PARKED, 1));
    }

    @Test
    void onFailureConsumesTheMessageInAFreshTransactionAndCanReply() {
        poison("MAX_ATTEMPTS = 2");
        var probe =
                new Probe(message -> {
                    record(label(message));
                    Probe.failIfBad(message);
                }) {
                    @OnFailure
                    public void failed(ReceivedMessage message, Throwable cause, Dialog dialog) {
                        record("gave up on " + label(message));
                        send(dialog, cause.getMessage());
                    }
                };
        activate(SERVER, probe);
        send(begin(), "bad", "next");
        settle();
        assertThat(ledger()).isEmpty();

        advance(ofHours(1));

        assertThat(probe.calls).containsExactly("bad", "bad", "next");
        assertThat(ledger()).containsExactlyInAnyOrder("gave up on bad", "next");
        assertThat(drain(CLIENT)).containsExactly("cannot handle bad");
        assertThat(failures()).isEmpty();
    }

    @Test
    void whenOnFailureFailsTooThePoisonActionApplies() {
        poison("MAX_ATTEMPTS = 1");
        activate(SERVER, new Probe(Probe::failIfBad) {
            @OnFailure
            public void failed(ReceivedMessage message) {
                record("undone");
                throw new IllegalStateException("no better");
            }
        });
        send(begin(), "bad");

        assertThat(failures()).extracting(FailedMessage::state).containsExactly(State.PARKED);
        assertThat(ledger()).isEmpty();
    }

    @Test
    void anErrorOfAnyLengthAndContentIsRecorded() {
        activate(SERVER, new Probe(message -> {
            throw new IllegalStateException("'; nul \0 half \uD83D " + "€".repeat(100_000));
        }));
        send(begin(), "a");

        assertThat(failures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.reason()).contains("'; nul", "€€€"));
    }

    // On Derby only a lock time-out undoes a transaction unasked; a rollback to its start does the same.
    private void swallowAFailureThatUndoesTheTransaction() throws SQLException {
        if (kind == DatabaseKind.POSTGRESQL) {
            assertThatThrownBy(() -> platform.update("INSERT INTO missing VALUES (1)"))
                    .isInstanceOf(SQLException.class);
        } else {
            try (Connection connection = platform.dataSource().getConnection()) {
                connection.unwrap(Connection.class).rollback();
            }
        }
    }
}
