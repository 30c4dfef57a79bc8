package io.parley.engine.store.timing;

import io.parley.engine.model.Handles;
import io.parley.engine.store.StoreTransaction;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** When the messages in queues expire. Only the holder of a side's group deletes its rows. */
public record ExpiryTable(StoreTransaction transaction) {
    public record Entry(UUID handle, long place, long expiresAt) {
        private UUID id() {
            return Handles.messageId(handle, place);
        }
    }

    public void insert(Entry entry) {
        transaction.hideUntilCommitted(entry.id());
        transaction
                .sql()
                .insert(
                        "parley.expiry",
                        "id, handle, place, expires_at",
                        entry.id(),
                        entry.handle,
                        entry.place,
                        entry.expiresAt);
    }

    public void delete(Entry entry) {
        transaction.sql().write("DELETE FROM parley.expiry WHERE id = ?", entry.id());
    }

    /** The first of those whose time lies after one and up to another, in the order of their times. */
    public List<Entry> between(long after, long until, int max) {
        return transaction
                .sql()
                .query("""
                        SELECT handle, place, expires_at FROM parley.expiry /*index=expiry_by_time*/
                        WHERE expires_at > ? AND expires_at <= ? ORDER BY expires_at FETCH FIRST ? ROWS ONLY""", row -> new Entry(row.uuid(), row.number(), row.number()), after, until, max);
    }

    /** False while the transaction that sends the message is still open, since Derby shows its row even then. */
    public boolean isCommitted(Entry entry) {
        return transaction.readIfCommitted(entry.id(), () -> Optional.of(entry)).isPresent();
    }
}
