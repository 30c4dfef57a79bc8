package io.parley.engine.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.store.postgres.ClaimCursors.Position;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ClaimCursorsTest {
    private static final long HOUR = TimeUnit.HOURS.toNanos(1);

    private final ClaimCursors.Cursor cursor = new ClaimCursors().of(1);

    @Test
    void claimsStartAtTheFrontWhileThatIsCheap() {
        cursor.claimed(Position.FRONT, new Position(-5, 70), 10, HOUR);

        assertThat(cursor.start()).isEqualTo(Position.FRONT);
    }

    @Test
    void behindManyDeadMarkersTheyStartAtTheEarliestRecentOneUntilASweepIsCheap() {
        cursor.claimed(Position.FRONT, new Position(-5, 70), 5000, HOUR);
        cursor.claimed(cursor.start(), new Position(-5, 90), 1, HOUR);
        assertThat(cursor.start()).isEqualTo(new Position(-5, 70));

        cursor.claimed(Position.FRONT, new Position(-5, 95), 10, HOUR);
        assertThat(cursor.start()).isEqualTo(Position.FRONT);
    }
}
