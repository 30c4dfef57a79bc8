package io.parley.engine.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerException;
import io.parley.engine.conformance.Conformance;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements that wait for a round trip take effect, and give their rows, in the order of the calls. */
class StatementsTest extends Conformance {
    private static final String INSERT = "INSERT INTO parley.seen_id (id, expires_at) VALUES (?, ?)";
    private static final String COUNT = "SELECT COUNT(*) FROM parley.seen_id";
    private static final String ENDS = "SELECT expires_at FROM parley.seen_id WHERE expires_at >= ? ORDER BY 1";

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 6, 7, 8, 30, 31, 32, 70})
    void eachStatementSeesThoseBeforeItAndNoneAfter(int writes) {
        List<Integer> counts = new ArrayList<>();

        run(sql -> {
            for (int i = 0; i < writes; i++) {
                sql.write(INSERT, UUID.randomUUID(), i);
            }
            sql.defer(COUNT, row -> counts.add(row.integer()));
            sql.write(INSERT, UUID.randomUUID(), writes);
            counts.addAll(sql.query(COUNT, Row::integer));
        });

        assertThat(counts).containsExactly(writes, writes + 1);
    }

    @Test
    void theEndOfTheOperationHandsOverTheRowsThatStillWait() {
        List<Long> none = new ArrayList<>();
        List<Long> both = new ArrayList<>();

        run(sql -> {
            sql.write(INSERT, UUID.randomUUID(), 1);
            sql.write(INSERT, UUID.randomUUID(), 2);
            sql.defer(ENDS, row -> none.add(row.number()), 3);
            sql.defer(ENDS, row -> both.add(row.number()), 1);
        });

        assertThat(none).isEmpty();
        assertThat(both).containsExactly(1L, 2L);
    }

    @Test
    void aQuerySharesTheRoundTripOfTheWritesBeforeIt() {
        run(sql -> {
            sql.query(COUNT, Row::integer);
            int trips = roundTrips(() -> {
                sql.write(INSERT, UUID.randomUUID(), 1);
                sql.defer(COUNT, Row::integer);
                assertThat(sql.query(ENDS, Row::number, 0)).containsExactly(1L);
            });
            assertThat(trips).isEqualTo(kind.dialect().sharesRoundTrips() ? 1 : 0);
        });
    }

    @Test
    void aWriteThatFailsFailsTheQueryAfterIt() {
        UUID id = UUID.randomUUID();

        assertThatThrownBy(() -> run(sql -> {
                    sql.write(INSERT, id, 1);
                    sql.write(INSERT, id, 2);
                    sql.query(COUNT, Row::integer);
                }))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining(kind.isMysql() ? "Duplicate entry" : "duplicate key");

        run(sql -> assertThat(sql.query(COUNT, Row::integer)).containsExactly(0));
    }

    @Test
    void aDeferredStatementCountsAsAWrite() {
        platform.rolledBack(() -> {
            var failure = new IllegalStateException("later");
            assertThatThrownBy(() -> run(sql -> {
                        sql.defer(COUNT, Row::integer);
                        throw failure;
                    }))
                    .isSameAs(failure);
            return assertThat(engine.store().transactions().isActive()).isFalse();
        });
    }

    private void run(Consumer<Statements> work) {
        engine.store().inTransaction(transaction -> {
            work.accept(transaction.sql());
            return true;
        });
    }

    /** pgjdbc ends what it sends with a Sync, and then waits for the answer. */
    private static int roundTrips(Runnable work) {
        Logger driver = Logger.getLogger("org.postgresql.core.v3.QueryExecutorImpl");
        Thread own = Thread.currentThread();
        var syncs = new AtomicInteger();
        driver.setFilter(entry -> {
            if (Thread.currentThread().equals(own) && entry.getMessage().contains("FE=> Sync")) {
                syncs.incrementAndGet();
            }
            return false;
        });
        driver.setLevel(Level.FINEST);
        try {
            work.run();
            return syncs.get();
        } finally {
            driver.setLevel(null);
            driver.setFilter(null);
        }
    }
}
