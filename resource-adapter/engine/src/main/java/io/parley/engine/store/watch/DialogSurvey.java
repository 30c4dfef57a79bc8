package io.parley.engine.store.watch;

import io.parley.FailedMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.browse.QueueContents;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Looks for dialogs in trouble. Each query reads at most {@link #SAMPLE} sides, which are a fair sample since handles
 * are random.
 */
public record DialogSurvey(Sql sql) {
    public static final int SAMPLE = 5000;

    private static final String SAMPLED = " ORDER BY handle FETCH FIRST " + SAMPLE + " ROWS ONLY) s";
    private static final String FROM = " FROM /*in order*/ ";
    private static final String ITS_SIDE = ", parley.side e /*key=side_pk*/ WHERE e.handle = s.handle";
    private static final String SIDE =
            "e.handle, e.service_id, e.queue_id, e.far_service, e.contract_name, e.far_broker, e.far_is_local";
    private static final String ITS_UNSENT = " FROM parley.transmission t /*by key*/ WHERE t.handle = s.handle";
    private static final String UNSENT = "SELECT " + SIDE + ", s.status, (SELECT COUNT(*)" + ITS_UNSENT
            + "), (SELECT t.enqueued_at" + ITS_UNSENT + " ORDER BY t.handle, t.sequence_number FETCH FIRST ROW ONLY)"
            + FROM + "(SELECT handle, status FROM parley.transmission_status";
    private static final String FAILING = "SELECT " + SIDE + ", s.id, s.state, s.attempts, s.reason" + FROM
            + "(SELECT handle, id, state, attempts, reason FROM parley.failure f WHERE " + FailureTable.NO_LEASE;

    /** One side of a dialog. */
    public record Party(
            UUID handle,
            int serviceId,
            int queueId,
            String farService,
            String contract,
            @Nullable UUID farBroker,
            boolean farIsLocal) {
        public static Party of(StoredSide side) {
            StoredSide.Terms terms = side.terms();
            return new Party(
                    side.handle(),
                    terms.serviceId(),
                    side.queueId(),
                    terms.farService(),
                    terms.contract(),
                    side.standing().farBroker(),
                    side.standing().farIsLocal());
        }
    }

    /** A side's messages in the transmission queue. */
    public record Unsent(Party side, String status, long messages, long oldestEnqueuedAt) {}

    /** A message in its queue that has failed. */
    public record Failed(Party side, UUID id, FailedMessage.State state, int attempts, String reason) {}

    /** A side that its peer has left, and whether it has yet to receive something. */
    public record Deserted(Party side, boolean hasMessages) {}

    /** If there are more sides than the sample, the counts of those in it are scaled up to stand for all. */
    public List<Unsent> unsent() {
        List<Unsent> sample = sql.query(UNSENT + SAMPLED + ITS_SIDE, DialogSurvey::unsent);
        if (sample.size() < SAMPLE) {
            return sample;
        }
        long sides = sql.first("SELECT COUNT(*) FROM parley.transmission_status", Row::number)
                .orElse(0L);
        List<Unsent> scaled = new ArrayList<>();
        for (Unsent one : sample) {
            long share = sides * (scaled.size() + 1) / SAMPLE - sides * scaled.size() / SAMPLE;
            scaled.add(new Unsent(one.side, one.status, one.messages * share, one.oldestEnqueuedAt));
        }
        return scaled;
    }

    public List<Unsent> unsent(UUID handle) {
        return sql.query(UNSENT + " WHERE handle = ?) s" + ITS_SIDE, DialogSurvey::unsent, handle);
    }

    public List<Failed> failed() {
        return sql.query(FAILING + SAMPLED + ITS_SIDE, DialogSurvey::failed);
    }

    public List<Failed> failed(UUID handle) {
        return sql.query(FAILING + " AND handle = ?) s" + ITS_SIDE, DialogSurvey::failed, handle);
    }

    /** The sides that can send and have no peer here: those yet to send, and those of dialogs with other brokers. */
    public List<Party> unlinked() {
        return sql.query(
                "SELECT " + SIDE + FROM + "(SELECT handle FROM parley.side" + SAMPLED + ITS_SIDE
                        + " AND e.far_is_local = false AND e.state IN ('STARTED_OUTBOUND', 'CONVERSING')",
                DialogSurvey::party);
    }

    public List<Deserted> deserted() {
        return sql.query(
                "SELECT " + SIDE
                        + ", (SELECT MIN(m.place) FROM parley.message m WHERE m.handle = s.handle AND m.place >= -1) + 2"
                        + FROM + "(SELECT handle FROM parley.side_signal" + SAMPLED + ITS_SIDE
                        + " AND e.group_id IS NOT NULL AND e.state <> 'DISCONNECTED_OUTBOUND'",
                row -> new Deserted(party(row), row.number() > 0));
    }

    /** Until when the next message from a side's peer is delayed or held; 0 if it is not. */
    public long headDue(StoredSide side) {
        return sql.first(
                        "SELECT not_before, held_until FROM parley.message WHERE handle = ? AND place = ? AND has_failure = false",
                        row -> Math.max(row.number(), row.number()),
                        side.handle(),
                        side.counters().receive())
                .orElse(0L);
    }

    public boolean hasMessages(UUID handle, long now) {
        return sql.first(
                        "SELECT m.place FROM parley.message m WHERE m.handle = ? AND " + QueueContents.HAS_ARRIVED
                                + " FETCH FIRST ROW ONLY",
                        Row::number,
                        handle,
                        now)
                .isPresent();
    }

    /** The reasons of the dead letters that one side should have received. */
    public List<String> deadLetterReasons(UUID handle) {
        return sql.query(
                "SELECT reason FROM parley.dead_letter WHERE handle = ? FETCH FIRST " + SAMPLE + " ROWS ONLY",
                Row::text,
                handle);
    }

    private static Party party(Row row) {
        return new Party(
                row.uuid(), row.integer(), row.integer(), row.text(), row.text(), row.uuidOrNull(), row.flag());
    }

    private static Unsent unsent(Row row) {
        return new Unsent(party(row), row.text(), row.number(), row.number());
    }

    private static Failed failed(Row row) {
        return new Failed(party(row), row.uuid(), row.constant(FailedMessage.State.class), row.integer(), row.text());
    }
}
