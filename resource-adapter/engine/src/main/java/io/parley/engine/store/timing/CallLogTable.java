package io.parley.engine.store.timing;

import io.parley.engine.model.CallLog;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.sides.Locks;
import java.util.Optional;

/** The recent calls of each queue that has a MAX_RATE. */
public record CallLogTable(Sql sql, Locks locks) {
    /** Reads a queue's log, and keeps others from it until the transaction ends. */
    public CallLog lock(int queueId) {
        locks.lock("calls " + queueId);
        Optional<String> stored =
                sql.first("SELECT calls FROM parley.queue_calls WHERE queue_id = ?", Row::text, queueId);
        if (stored.isEmpty()) {
            sql.insert("parley.queue_calls", "queue_id, calls", queueId, "");
        }
        return CallLog.parse(stored.orElse(""));
    }

    public void update(int queueId, CallLog log) {
        sql.write("UPDATE parley.queue_calls SET calls = ? WHERE queue_id = ?", log.text(), queueId);
    }

    public void delete(int queueId) {
        locks.lock("calls " + queueId);
        sql.write("DELETE FROM parley.queue_calls WHERE queue_id = ?", queueId);
    }
}
