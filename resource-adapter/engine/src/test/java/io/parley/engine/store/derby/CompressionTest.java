package io.parley.engine.store.derby;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Dialog;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.testing.DatabaseKind;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Derby's indexes must follow what is waiting, and not what has passed. */
class CompressionTest extends Conformance {
    @Override
    @BeforeEach
    protected void startBroker() throws Exception {
        assumeTrue(kind == DatabaseKind.DERBY, "The others free an index's empty pages");
        super.startBroker();
    }

    @Test
    void emptyPagesAreFreedOnceNoTransactionUsesTheTableAndNobodyNotices() {
        Dialog staying = open().client();
        passMessages();
        one.run(() -> send(staying, "0"));

        advance(ofHours(1));

        assertThat(indexPages()).isGreaterThan(500);
        one.commit();
        var done = new AtomicBoolean();
        var sender = CompletableFuture.supplyAsync(() -> {
            int sent = 1;
            while (!done.get()) {
                send(staying, String.valueOf(sent++));
                assertThat(queue(SERVER).peek(1)).hasSize(1);
            }
            return sent;
        });
        // The application, and another broker's guard, hold locks on tables of the same name.
        database.execute("CREATE TABLE message (id INTEGER)");
        other.run(() -> platform.update("INSERT INTO message VALUES (1)"));
        Engine neighbour = Engine.start(BY_HAND.withSchema("neighbour"), platform.host());
        try (neighbour) {
            eventually(() -> {
                advance(ofHours(1));
                assertThat(indexPages()).isLessThan(250);
            });
        } finally {
            done.set(true);
            other.rollback();
            database.execute("DROP TABLE message");
        }

        List<String> all =
                IntStream.range(0, sender.join()).mapToObj(String::valueOf).toList();
        assertThat(drain(SERVER)).isEqualTo(all);
    }

    private void passMessages() {
        Talk passing = open();
        for (int round = 0; round < 30; round++) {
            platform.commit(() -> passing.client().sendAll(Collections.nCopies(1000, note(""))));
            platform.commit(() ->
                    assertThat(queue(SERVER).receive(passing.server(), 1000)).hasSize(1000));
        }
    }

    private long indexPages() {
        return database.number(
                "SELECT SUM(numallocatedpages) FROM TABLE (SYSCS_DIAG.SPACE_TABLE('PARLEY', 'MESSAGE')) t WHERE isindex = 1");
    }
}
