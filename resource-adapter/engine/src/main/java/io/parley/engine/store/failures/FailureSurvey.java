package io.parley.engine.store.failures;

import io.parley.FailedMessage.State;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Counts and lists failing messages and dead letters by cause. Counting and skipping read only an index of each table,
 * since the rows have stack traces and bodies. Each call leaves out those that have failed after {@code until}.
 */
public record FailureSurvey(Sql sql) {
    /**
     * The failures that have one queue, cause and state.
     *
     * @param queueId 0 for dead letters
     * @param queueName empty for the others
     */
    public record Tally(int queueId, String queueName, String cause, State state, long count, long first, long last) {}

    /** One failure, and the side that it is for. */
    public record Member(UUID id, UUID handle, long number, long failedAt) {}

    private record LetterKey(long failedAt, long sequence, UUID handle) {}

    private static final String FAILING =
            " FROM parley.failure f /*index=failure_by_cause*/ WHERE " + FailureTable.NO_LEASE + " AND failed_at <= ?";
    private static final String LETTERS = " FROM parley.dead_letter /*index=dead_letter_by_cause*/ WHERE ";
    private static final String FAILING_OF_TALLY = FAILING + " AND queue_id = ? AND cause = ? AND state = ?";
    private static final String LETTERS_OF_TALLY = LETTERS + "failed_at <= ? AND queue_name = ? AND cause = ?";
    private static final String FIGURES = ", COUNT(*), MIN(failed_at), MAX(failed_at)";
    private static final String SLICE = " OFFSET ? ROWS FETCH FIRST ? ROWS ONLY";

    public List<Tally> tallies(long until) {
        List<Tally> failing = sql.query(
                "SELECT queue_id, cause, state" + FIGURES + FAILING + " GROUP BY queue_id, cause, state",
                row -> tally(row.integer(), "", row.text(), row.constant(State.class), row),
                until);
        List<Tally> letters = sql.query(
                "SELECT queue_name, cause" + FIGURES + LETTERS + "failed_at <= ? GROUP BY queue_name, cause",
                row -> tally(0, row.text(), row.text(), State.DEAD_LETTER, row),
                until);
        return Stream.concat(failing.stream(), letters.stream()).toList();
    }

    /** The ids of some of a tally's failures, oldest first. */
    public List<UUID> slice(Tally tally, long until, long offset, int max) {
        var values = Columns.joined(values(tally, until), offset, max);
        if (tally.state != State.DEAD_LETTER) {
            return sql.query(
                    "SELECT id" + FAILING_OF_TALLY + " ORDER BY queue_id, cause, state, failed_at, id" + SLICE,
                    Row::uuid,
                    values);
        }
        // Their ids are not in the index, as Derby must not have a table's key in a second one.
        return sql
                .query(
                        "SELECT failed_at, sequence_number, handle" + LETTERS_OF_TALLY
                                + " ORDER BY queue_name, cause, failed_at, sequence_number, handle" + SLICE,
                        row -> new LetterKey(row.number(), row.number(), row.uuid()),
                        values)
                .stream()
                .distinct()
                .flatMap(key -> letters(tally, key).stream())
                .toList();
    }

    /** All of a tally's failures, in no order. */
    public List<Member> members(Tally tally, long until) {
        return sql.query(
                tally.state == State.DEAD_LETTER
                        ? "SELECT id, handle, sequence_number, failed_at" + LETTERS_OF_TALLY
                        : "SELECT id, handle, place, failed_at" + FAILING_OF_TALLY,
                row -> new Member(row.uuid(), row.uuid(), row.number(), row.number()),
                values(tally, until));
    }

    private List<UUID> letters(Tally tally, LetterKey key) {
        return sql.query(
                "SELECT id" + LETTERS
                        + "queue_name = ? AND cause = ? AND failed_at = ? AND sequence_number = ? AND handle = ?",
                Row::uuid,
                tally.queueName,
                tally.cause,
                key.failedAt,
                key.sequence,
                key.handle);
    }

    private static Object[] values(Tally tally, long until) {
        return tally.state == State.DEAD_LETTER
                ? new Object[] {until, tally.queueName, tally.cause}
                : new Object[] {until, tally.queueId, tally.cause, tally.state};
    }

    private static Tally tally(int queueId, String queueName, String cause, State state, Row figures) {
        return new Tally(queueId, queueName, cause, state, figures.number(), figures.number(), figures.number());
    }
}
