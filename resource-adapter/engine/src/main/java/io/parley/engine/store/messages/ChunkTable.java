package io.parley.engine.store.messages;

import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** The pieces of long bodies. */
public record ChunkTable(StoreTransaction transaction) {
    /** The length of every chunk but a body's last. */
    public static final int CHUNK_LENGTH = 512 * 1024;

    private static final int CHUNKS_PER_STEP = 128;

    /** Writes at once, so that the caller can let go of the bytes. */
    public void insert(UUID bodyId, int chunk, byte[] content) {
        transaction
                .sql()
                .update(
                        "INSERT INTO parley.body_chunk (body_id, chunk, content) VALUES (?, ?, ?)",
                        bodyId,
                        chunk,
                        content);
    }

    public Optional<byte[]> read(UUID bodyId, int chunk) {
        return transaction
                .sql()
                .first(
                        "SELECT content FROM parley.body_chunk WHERE body_id = ? AND chunk = ?",
                        row -> Objects.requireNonNull(row.bytesOrNull()),
                        bodyId,
                        chunk);
    }

    /** Lets {@link #deleteSomeReleased} have the body once this transaction has committed. */
    public void release(UUID bodyId, long length) {
        transaction.hideUntilCommitted(bodyId);
        int chunks = (int) ((length + CHUNK_LENGTH - 1) / CHUNK_LENGTH);
        transaction.sql().write("INSERT INTO parley.released_body (body_id, chunks) VALUES (?, ?)", bodyId, chunks);
    }

    /** One step of the reaper, which must be alone in this. Returns whether it found anything. */
    public boolean deleteSomeReleased() {
        Sql sql = transaction.sql();
        int budget = CHUNKS_PER_STEP;
        for (UUID id : sql.query("SELECT body_id FROM parley.released_body FETCH FIRST 100 ROWS ONLY", Row::uuid)) {
            int chunks = budget == 0
                    ? -1
                    : transaction.readIfCommitted(id, () -> chunksLeft(id)).orElse(-1);
            if (chunks >= 0) {
                int left = Math.max(0, chunks - budget);
                for (int chunk = left; chunk < chunks; chunk++) {
                    sql.write("DELETE FROM parley.body_chunk WHERE body_id = ? AND chunk = ?", id, chunk);
                }
                if (left == 0) {
                    sql.write("DELETE FROM parley.released_body WHERE body_id = ?", id);
                } else {
                    sql.write("UPDATE parley.released_body SET chunks = ? WHERE body_id = ?", left, id);
                }
                budget -= Math.max(1, chunks - left);
            }
        }
        return budget < CHUNKS_PER_STEP;
    }

    private Optional<Integer> chunksLeft(UUID id) {
        return transaction.sql().first("SELECT chunks FROM parley.released_body WHERE body_id = ?", Row::integer, id);
    }
}
