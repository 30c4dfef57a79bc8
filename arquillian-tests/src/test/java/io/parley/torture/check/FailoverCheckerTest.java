package io.parley.torture.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.torture.check.FailoverChecker.Account;
import io.parley.torture.check.Records.DeadLetter;
import io.parley.torture.check.Records.Handled;
import io.parley.torture.check.Records.Sent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FailoverCheckerTest {
    private static final String OUT = "a>derby/Bulk";
    private static final String IN = "b>cluster/Bulk";
    private static final long LAST_TURN_BEFORE = 5;

    private final List<Sent> sent = new ArrayList<>();
    private final List<Sent> sentOnOldPrimary = new ArrayList<>();
    private final List<Handled> handled = new ArrayList<>();
    private final List<DeadLetter> deadLetters = new ArrayList<>();
    private final List<String> leftovers = new ArrayList<>();

    @Test
    void eachKindOfLoudLossIsCounted() {
        sentOnOldPrimary.add(new Sent(1, OUT, 1, 1));
        handled.add(new Handled(1, OUT, 1, 0));
        sent.add(new Sent(2, OUT, 2, 1));
        deadLetters.add(new DeadLetter("a", 2, 0));
        sent.add(new Sent(LAST_TURN_BEFORE, IN, 3, 1));
        handled.add(new Handled(2, "b error -9720>derby/Caller", 0, 0));

        FailoverChecker checker = checker();
        assertThat(checker.check().findings()).isEmpty();
        assertThat(checker.account()).isEqualTo(new Account(1, 1, 1));
    }

    @Test
    void messageThatWasDroppedAsARepeatIsLostThoughItsDialogFailed() {
        sent.addAll(List.of(new Sent(1, OUT, 1, 1), new Sent(2, OUT, 2, 1)));
        deadLetters.add(new DeadLetter("a", 2, 0));

        assertThat(findings()).containsExactly("LOST a>derby/Bulk, batch 1, item 0: never handled");
    }

    @Test
    void arrivalThatIsForgottenWithoutAWordIsLost() {
        sent.add(new Sent(1, IN, 1, 1));

        assertThat(findings()).containsExactly("LOST b>cluster/Bulk, batch 1, item 0: never handled");
    }

    @Test
    void errorExcusesNothingThatWasSentAfterTheFailover() {
        sent.add(new Sent(LAST_TURN_BEFORE + 1, IN, 1, 1));
        handled.add(new Handled(1, "b error -9720>derby/Caller", 0, 0));

        assertThat(findings()).containsExactly("LOST b>cluster/Bulk, batch 1, item 0: never handled");
    }

    @Test
    void messageThatNeitherPostgresSentIsFound() {
        handled.add(new Handled(1, OUT, 1, 0));

        assertThat(findings()).containsExactly("DUPLICATED a>derby/Bulk, batch 1, item 0: no such send committed");
    }

    @Test
    void onlyWaitingMessagesAreStranded() {
        leftovers.addAll(List.of(
                "derby transmission_queue: x", "derby queue_messages: ServiceBrokerQueue", "derby dead_letters: y"));

        assertThat(findings()).containsExactly("STRANDED derby transmission_queue: x");
    }

    private List<String> findings() {
        return checker().check().findings().stream().map(Object::toString).toList();
    }

    private FailoverChecker checker() {
        return new FailoverChecker(
                new Records(sent, handled, Set.of(), leftovers, deadLetters),
                new Records(sentOnOldPrimary, List.of(), Set.of(), List.of(), List.of()),
                LAST_TURN_BEFORE);
    }
}
