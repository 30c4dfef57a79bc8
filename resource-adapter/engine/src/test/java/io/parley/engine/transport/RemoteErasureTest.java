package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Dialog;
import io.parley.MessageSelector;
import org.junit.jupiter.api.Test;

/** Erasing what waits for another broker. */
class RemoteErasureTest extends Network {
    @Test
    void theDialogGoesOnAndOnlyALongMessageThatMayHaveLeftInPartStays() {
        TestNode a = node("a").plain();
        TestNode b = node("b").plain().route(a);
        Dialog dialog = a.route(b).send("b", "1");
        assertThat(b.texts(1)).containsExactly("1");
        b.admin().pause("Q");
        String inFragments = "ann" + "x".repeat(600_000);
        TestNode.say(dialog, "ann", "2", "ann" + "x".repeat(100_000), inFragments, "3");
        awaitStatus(dialog, 11219);

        assertThatThrownBy(() -> a.admin().erase(MessageSelector.text("ann")))
                .hasMessageContaining("2 message(s) were erased. 1 more");
        assertThat(a.admin().audit(1).get(0).finished()).isFalse();
        b.admin().resume("Q");

        assertThat(b.texts(3)).containsExactly("2", inFragments, "3");
        assertThat(a.deadLetters()).isEmpty();
    }
}
