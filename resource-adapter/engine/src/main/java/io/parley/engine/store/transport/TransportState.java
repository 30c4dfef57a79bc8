package io.parley.engine.store.transport;

import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.sides.Locks;
import java.util.UUID;

/**
 * The one row that says where this database belongs and which of its servers sends, and what else the transport asks of
 * the database. A transaction has one of these.
 */
public abstract class TransportState {
    private static final String LOCK = "transport state";

    protected final Statements sql;
    private final Locks locks;

    protected TransportState(StoreTransaction transaction) {
        this.sql = transaction.sql();
        this.locks = transaction.locks();
    }

    /** Where the database was when it was last known not to be a copy. If it has no such record, it is given one. */
    public String home() {
        locks.lock(LOCK);
        return sql.first("SELECT location FROM parley.transport_state WHERE location IS NOT NULL", Row::text)
                .orElseGet(this::settleHere);
    }

    /** Records that the database belongs where it is now. */
    public String settleHere() {
        locks.lock(LOCK);
        String here = location();
        sql.update("UPDATE parley.transport_state SET location = ? WHERE id = 1", here);
        return here;
    }

    /** What a dump and restore, or a copy to another place, changes. */
    public abstract String location();

    /** Whether two {@linkplain #location locations} agree in all that is known of both. */
    public boolean isSamePlace(String one, String other) {
        return one.equals(other);
    }

    /**
     * For a transaction that is the transport's own. Its tables go from empty to large in seconds, and a database may
     * keep plans that it made while they were empty.
     */
    public void pinPlansToIndexes() {}

    /**
     * Keeps the commit from returning until all that the transaction wrote, and all that it read, would survive a crash.
     * A broker must tell another nothing that its own database could still lose.
     *
     * @param remoteDialog the handle of a row in {@code remote_dialog}, whose lane the transaction has locked
     */
    public abstract void commitDurably(UUID remoteDialog);

    /** Takes or renews the turn at sending, unless another server's has yet to run out. */
    public boolean claimSending(UUID server, long now, long until) {
        locks.lock(LOCK);
        String claim = """
                UPDATE parley.transport_state SET sender = ?, sender_until = ?
                WHERE id = 1 AND (sender = ? OR sender_until <= ?)""";
        return sql.update(claim, server, until, server, now) > 0;
    }

    public void endSending(UUID server) {
        locks.lock(LOCK);
        sql.update("UPDATE parley.transport_state SET sender_until = 0 WHERE id = 1 AND sender = ?", server);
    }
}
