package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.dialog.DialogKind;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.LocalTransmitter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredSide;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Messages that were held while their queue was off. */
class ReleaseTest extends OneWay {
    private static final String OFF = "ALTER QUEUE ServerQueue WITH STATUS = OFF";
    private static final String ON = "ALTER QUEUE ServerQueue WITH STATUS = ON";
    private static final List<String> TEXTS =
            IntStream.range(0, 450).mapToObj(i -> "m" + i).toList();

    @Test
    void thoseWithoutAKeyArriveAsIfTheyHadNeverBeenHeld() {
        hold();
        channel().send(note(longText("late")).withDelay(Duration.ofHours(1)));
        ddl(ON);
        settle();

        assertThat(List.of(rows("side"), rows("message"))).containsOnly(TEXTS.size() + 1L);
        assertThat(drain(SERVER)).containsExactlyInAnyOrderElementsOf(TEXTS);
        advance(Duration.ofHours(1));
        assertThat(drain(SERVER)).containsExactly(longText("late"));
        assertNothingIsLeft();
    }

    @Test
    void aLongKeyAmongThemKeepsItsOrder() {
        hold();
        channel().sendAll(TEXTS.stream().map(text -> keyed("a", "a" + text)).toList());
        ddl(ON);
        settle();

        assertThat(drain(SERVER))
                .hasSize(2 * TEXTS.size())
                .filteredOn(text -> text.startsWith("a"))
                .isEqualTo(TEXTS.stream().map(text -> "a" + text).toList());
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aLockedKeyHoldsUpNoOther() {
        hold();
        channel().send(keyed("a", "a1"));
        ddl(ON);
        one.run(() -> channel().send(keyed("a", "a2")));
        settle();
        assertThat(drain(SERVER)).containsExactlyInAnyOrderElementsOf(TEXTS);

        one.commit();
        settle();
        assertThat(drain(SERVER)).containsExactly("a1", "a2");
    }

    @Test
    void aSideThatFailsHoldsUpNoOther() {
        ddl(OFF);
        platform.commit(() -> TEXTS.forEach(text -> send(begin(), text)));
        UUID bad = send(begin(), "bad").handle();
        ddl(ON);
        var transmitter = new LocalTransmitter(new Dialogs(engine.store(), new Failing(bad)));
        transmitter.rewind();

        assertThat(List.of(transmitter.step(), transmitter.step())).containsOnly(true);
        assertThatThrownBy(transmitter::step).hasMessage("broken");
        assertThat(drain(SERVER)).containsExactlyInAnyOrderElementsOf(TEXTS);
        settle();
        assertThat(drain(SERVER)).containsExactly("bad");
    }

    private void hold() {
        ddl(OFF);
        channel().sendAll(TEXTS.stream().map(OneWay::note).toList());
    }

    /** Fails one side, after it has written. */
    private record Failing(UUID bad) implements DialogKind {
        @Override
        public boolean includes(UUID handle) {
            return handle.equals(bad);
        }

        @Override
        public StoredSide release(Operation op, StoredSide side, Destination direct, List<Envelope> held) {
            DialogKind.super.release(op, side, direct, held);
            throw new IllegalStateException("broken");
        }
    }
}
