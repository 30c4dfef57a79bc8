package io.parley.torture.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.torture.check.Records.Handled;
import io.parley.torture.check.Records.Sent;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
    private static final long ROLLED_BACK = 9;

    // As a table may give them: not in the order of their turns.
    private final List<Sent> sent =
            new ArrayList<>(List.of(new Sent(3, "a", 1, 1), new Sent(2, "b", 2, 1), new Sent(1, "a", 2, 2)));
    private final List<String> leftovers = new ArrayList<>();

    @Test
    void streamsMayInterleave() {
        assertThat(check("a 2 0", "b 2 0", "a 2 1", "a 1 0").toJson(7))
                .isEqualTo("{\"messages\":4,\"faults\":7,\"lost\":0,\"duplicated\":0,\"reordered\":0,\"stranded\":0}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a 2 0, a 1 0, b 2 0                      | LOST a, batch 2, item 1: never handled
            a 2 0, a 2 1, a 1 0                      | LOST b, batch 2, item 0: never handled
            a 2 0, a 2 1, a 1 0, b 2 0, a 2 0        | DUPLICATED a, batch 2, item 0: handled again
            a 2 0, a 2 1, a 9 0, a 1 0, b 2 0        | DUPLICATED a, batch 9, item 0: its send was rolled back
            a 2 0, a 2 1, a 1 0, b 2 0, b 1 0        | DUPLICATED b, batch 1, item 0: no such send committed
            a 2 0, a 2 1, a 2 2, a 1 0, b 2 0        | DUPLICATED a, batch 2, item 2: no such send committed
            a 2 0, a 2 1, a 2 -1, a 1 0, b 2 0       | DUPLICATED a, batch 2, item -1: no such send committed
            a 2 1, a 2 0, a 1 0, b 2 0               | REORDERED a, batch 2, item 0: number 0 of its stream, handled after number 1
            a 2 0, a 1 0, a 2 1, b 2 0               | REORDERED a, batch 2, item 1: number 1 of its stream, handled after number 2
            """)
    void namesTheWrongMessage(String handled, String finding) {
        Verdict verdict = check(handled.split(", "));
        assertThat(verdict.findings()).map(Object::toString).containsExactly(finding);
        assertThat(verdict.isClean()).isFalse();
    }

    @Test
    void aLossAndARepeatDoNotCancelOut() {
        assertThat(check("a 2 0", "a 2 0", "a 1 0", "b 2 0").toJson(0)).contains("\"lost\":1,\"duplicated\":1");
    }

    @Test
    void aDialogThatWasEndedTwiceIsFound() {
        sent.add(new Sent(4, "b", 2, 1));
        assertThat(check("a 2 0", "a 2 1", "a 1 0", "b 2 0").findings())
                .map(Object::toString)
                .containsExactly("DUPLICATED b, batch 2, item 0: its send committed twice");
    }

    @Test
    void whateverTheBrokerStillHoldsIsStranded() {
        leftovers.add("a dialog");
        assertThat(check("a 2 0", "a 2 1", "a 1 0", "b 2 0").findings())
                .map(Object::toString)
                .containsExactly("STRANDED a dialog");
    }

    /** Each is a stream, a batch and an item, in the order of handling. */
    private Verdict check(String... handled) {
        List<Handled> rows = new ArrayList<>();
        for (String message : handled) {
            String[] parts = message.split(" ");
            rows.add(0, new Handled(rows.size(), parts[0], Long.parseLong(parts[1]), Integer.parseInt(parts[2])));
        }
        return Checker.check(new Records(sent, rows, Set.of(ROLLED_BACK), leftovers, List.of()));
    }
}
