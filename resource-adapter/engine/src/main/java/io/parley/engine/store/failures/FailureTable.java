package io.parley.engine.store.failures;

import io.parley.FailedMessage;
import io.parley.engine.model.Failure;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The last errors of messages that are still in their queues. Only the holder of a side's group writes them. */
public record FailureTable(Sql sql) {
    /** What a reader calls with a message. */
    public enum Call {
        HANDLER,
        ON_FAILURE,
        /** A leased handler. Its record is the lease, which is no failure and is not listed as one. */
        LEASED
    }

    /**
     * One message's record.
     *
     * @param unfinished the call that was recorded before it was made, and whose end nobody has seen
     */
    public record Failing(
            UUID handle,
            long place,
            int queueId,
            UUID id,
            FailedMessage.State state,
            @Nullable Call unfinished,
            Failure failure) {}

    private static final String SELECT = "SELECT f.handle, f.place, f.queue_id, f.id, f.state, f.unfinished, "
            + Columns.of("f", Columns.FAILURE) + " FROM parley.failure f";
    /** The condition that a row {@code f} is a failure, and not a lease. */
    public static final String NO_LEASE = "(f.unfinished IS NULL OR f.unfinished <> 'LEASED')";

    private static final String OLDEST = " ORDER BY f.failed_at FETCH FIRST ? ROWS ONLY";

    /** Writes the record in the place of the message's earlier one. */
    public void put(Failing failing) {
        delete(failing.handle, failing.place);
        insert(failing);
    }

    /** For a message that has no record. */
    public void insert(Failing failing) {
        Failure failure = failing.failure;
        sql.write(
                "INSERT INTO parley.failure (handle, place, queue_id, id, state, unfinished, " + Columns.FAILURE
                        + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                failing.handle,
                failing.place,
                failing.queueId,
                failing.id,
                failing.state,
                failing.unfinished,
                failure.attempts(),
                failure.failedAt(),
                failure.cause(),
                failure.reason(),
                failure.stackTrace());
    }

    public void delete(UUID handle, long place) {
        sql.write("DELETE FROM parley.failure WHERE handle = ? AND place = ?", handle, place);
    }

    public Optional<Failing> find(UUID handle, long place) {
        return sql.first(SELECT + " WHERE f.handle = ? AND f.place = ?", FailureTable::read, handle, place);
    }

    public Optional<Failing> find(UUID id) {
        return sql.first(SELECT + " WHERE f.id = ? AND " + NO_LEASE, FailureTable::read, id);
    }

    public List<Failing> oldest(int max) {
        return sql.query(SELECT + " WHERE " + NO_LEASE + OLDEST, FailureTable::read, max);
    }

    public List<Failing> oldest(int queueId, int max) {
        return sql.query(SELECT + " WHERE f.queue_id = ? AND " + NO_LEASE + OLDEST, FailureTable::read, queueId, max);
    }

    /** The lease on a message of a group, whether or not it has run out. */
    public Optional<Failing> leaseIn(UUID groupId) {
        return sql.first(
                SELECT + " JOIN parley.side e ON e.handle = f.handle WHERE e.group_id = ? AND f.unfinished = 'LEASED'",
                FailureTable::read,
                groupId);
    }

    /** Whether a queue has a lease, even one that has run out. */
    public boolean hasLeases(int queueId) {
        return sql.first(
                        "SELECT 1 FROM parley.failure WHERE queue_id = ? AND unfinished = 'LEASED' FETCH FIRST ? ROWS ONLY",
                        Row::integer,
                        queueId,
                        1)
                .isPresent();
    }

    /** How many of a queue's leases have not run out. */
    public long runningLeases(int queueId, long now) {
        return sql.first(
                        "SELECT COUNT(*) FROM parley.failure f JOIN parley.message m ON m.handle = f.handle AND m.place = f.place"
                                + " WHERE f.unfinished = 'LEASED' AND m.queue_id = ? AND m.held_until > ?",
                        Row::number,
                        queueId,
                        now)
                .orElse(0L);
    }

    private static Failing read(Row row) {
        return new Failing(
                row.uuid(),
                row.number(),
                row.integer(),
                row.uuid(),
                row.constant(FailedMessage.State.class),
                Optional.ofNullable(row.textOrNull()).map(Call::valueOf).orElse(null),
                Columns.failure(row));
    }
}
