package io.parley.engine.store.watch;

import io.parley.Side;
import io.parley.engine.model.Meters;
import io.parley.engine.store.browse.QueueContents;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;

/** Counts dialogs and messages by the services that they are between. Each query reads a whole table. */
public record PairSurvey(Sql sql) {
    private static final String SIDES = "e.is_initiator, e.service_id, e.far_service";

    /** Dialogs that are open on one contract. */
    public record Open(Meters.Sides sides, String contract, long dialogs) {}

    /** Messages that wait for these sides, or that they have sent and that wait to leave. */
    public record Waiting(Meters.Sides sides, long messages, long oldestEnqueuedAt) {}

    /** One with both sides in this broker counts once, as long as its initiator is open. */
    public List<Open> open() {
        return sql.query(
                "SELECT " + SIDES + ", e.contract_name, COUNT(*) FROM parley.side e"
                        + " WHERE e.group_id IS NOT NULL AND (e.is_initiator = true OR e.far_is_local = false)"
                        + " GROUP BY " + SIDES + ", e.contract_name",
                row -> new Open(sides(row), row.text(), row.number()));
    }

    public List<Waiting> inQueues(long now) {
        return waiting("message m WHERE " + QueueContents.HAS_ARRIVED, now);
    }

    public List<Waiting> inTransmission() {
        return waiting("transmission m");
    }

    // By side first, so that each is looked up once, and not for each of its messages.
    private List<Waiting> waiting(String messages, Object... values) {
        return sql.query(
                "SELECT " + SIDES + ", SUM(s.messages), MIN(s.oldest) FROM /*in order*/"
                        + " (SELECT m.handle, COUNT(*) AS messages, MIN(m.enqueued_at) AS oldest FROM parley."
                        + messages
                        + " GROUP BY m.handle) s, parley.side e /*key=side_pk*/"
                        + " WHERE e.handle = s.handle AND e.group_id IS NOT NULL GROUP BY " + SIDES,
                row -> new Waiting(sides(row), row.number(), row.number()),
                values);
    }

    private static Meters.Sides sides(Row row) {
        return new Meters.Sides(row.flag() ? Side.INITIATOR : Side.TARGET, row.integer(), row.text());
    }
}
