package io.parley.engine.store.watch;

import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.engine.model.Payload;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds and outlines the sides of dialogs, without locking or waiting. */
public record SideSurvey(Sql sql) {
    /** How many sides a walk gives at a time. */
    public static final int PAGE = 1000;

    private static final String NEXT = " FETCH FIRST " + PAGE + " ROWS ONLY";
    private static final String BRIEF = """
            SELECT e.handle, e.service_id, e.far_service, e.state, e.expires_at, e.begun_at
            FROM parley.side e /*key=side_pk*/ WHERE e.handle\s""";
    private static final String OF_FIRST =
            " FROM parley.transmission t /*by key*/ WHERE t.handle = s.handle ORDER BY t.handle, t.sequence_number FETCH FIRST ROW ONLY)";
    private static final String SENDER =
            "SELECT s.handle, e.service_id, e.far_service, s.status, (SELECT t.sequence_number"
                    + OF_FIRST + ", e.send_sequence, (SELECT t.enqueued_at" + OF_FIRST + " FROM /*in order*/"
                    + " parley.transmission_status s, parley.side e /*key=side_pk*/"
                    + " WHERE s.handle > ? AND e.handle = s.handle";

    /**
     * What a side is chosen by.
     *
     * @param begunAt 0 if that is not known
     */
    public record Brief(UUID handle, int serviceId, String farService, DialogState state, long begunAt) {}

    /** A side whose messages from the number {@code first} to just before {@code end} are in the transmission queue. */
    public record Sender(
            UUID handle,
            int serviceId,
            String farService,
            String status,
            long first,
            long end,
            long oldestEnqueuedAt) {}

    private record Stored(Brief side, long expiresAt) {
        Brief asOf(long now, @Nullable Signal signal) {
            DialogState state = StoredSide.state(side.state, signal, now >= expiresAt);
            return new Brief(side.handle, side.serviceId, side.farService, state, side.begunAt);
        }
    }

    /** The next page of a walk in the order of handles. */
    public List<Brief> after(UUID handle, long now) {
        return withSignals(sql.query(BRIEF + "> ? ORDER BY e.handle" + NEXT, SideSurvey::stored, handle), now);
    }

    public Optional<Brief> find(UUID handle, long now) {
        return withSignals(sql.query(BRIEF + "= ?", SideSurvey::stored, handle), now).stream()
                .findFirst();
    }

    /** The next page of a walk over the sides that have messages in the transmission queue. */
    public List<Sender> sendersAfter(UUID handle) {
        return sql.query(SENDER + " ORDER BY s.handle" + NEXT, SideSurvey::sender, handle);
    }

    /** Whether an application's message, or an Error other than the expiry, waits for a side. */
    public boolean hasUnread(UUID handle) {
        return sql.first(
                        "SELECT place FROM parley.message /*key=message_pk*/ WHERE handle = ?"
                                + " AND type_name NOT IN (?, ?, ?) AND (type_name <> ? OR not_before = 0) FETCH FIRST ROW ONLY",
                        Row::number,
                        handle,
                        MessageTypes.END_DIALOG,
                        MessageTypes.DIALOG_TIMER,
                        Payload.GAP,
                        MessageTypes.ERROR)
                .isPresent();
    }

    public boolean hasMoreThan(long sides) {
        return sql.first("SELECT handle FROM parley.side OFFSET " + sides + " ROWS FETCH FIRST ROW ONLY", Row::uuid)
                .isPresent();
    }

    // One range for the page, since a join would look each side up.
    private List<Brief> withSignals(List<Stored> page, long now) {
        if (page.isEmpty()) {
            return List.of();
        }
        Map<UUID, Signal> signals = new HashMap<>();
        sql.query(
                        "SELECT handle, kind FROM parley.side_signal WHERE handle >= ? AND handle <= ?",
                        row -> Map.entry(row.uuid(), row.constant(Signal.class)),
                        page.get(0).side.handle,
                        page.get(page.size() - 1).side.handle)
                .forEach(signal -> signals.put(signal.getKey(), signal.getValue()));
        return page.stream()
                .map(stored -> stored.asOf(now, signals.get(stored.side.handle)))
                .toList();
    }

    private static Sender sender(Row row) {
        UUID handle = row.uuid();
        int serviceId = row.integer();
        String farService = row.text();
        String status = row.text();
        Long first = row.numberOrNull();
        long end = row.number();
        return new Sender(handle, serviceId, farService, status, first == null ? end : first, end, row.number());
    }

    private static Stored stored(Row row) {
        UUID handle = row.uuid();
        int serviceId = row.integer();
        String farService = row.text();
        DialogState state = row.constant(DialogState.class);
        long expiresAt = row.number();
        return new Stored(new Brief(handle, serviceId, farService, state, row.number()), expiresAt);
    }
}
