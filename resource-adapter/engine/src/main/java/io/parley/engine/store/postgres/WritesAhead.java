package io.parley.engine.store.postgres;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Statements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The writes that a lock's round trip has made on a guess, in one operation. Where the rules of dialogs then ask for the
 * same, nothing is left to do. Otherwise they are undone, before anything that they could disturb.
 */
final class WritesAhead {
    /** The side is as it was before. */
    private record Appended(Endpoint side, Envelope envelope) {}

    private record Taken(Endpoint side, StoredMessage message, long now) {}

    private final Statements sql;
    private final Map<UUID, Taken> taken = new HashMap<>();
    private final Map<UUID, Endpoint.Counters> stored = new HashMap<>();
    private @Nullable Appended appended;

    WritesAhead(Statements sql) {
        this.sql = sql;
    }

    void appended(Endpoint side, Envelope envelope) {
        appended = new Appended(side, envelope);
    }

    void taken(Endpoint side, StoredMessage message, long now) {
        taken.put(side.handle(), new Taken(side, message, now));
    }

    /** Whether just these messages have been appended already. */
    boolean hasAppended(Endpoint to, List<Envelope> envelopes) {
        Appended guess = appended;
        if (guess == null
                || !guess.side.farHandle().equals(to.handle())
                || !envelopes.equals(List.of(guess.envelope))) {
            return false;
        }
        appended = null;
        confirmed(guess.side.afterSending(1));
        return true;
    }

    /** Whether just these messages have been removed already. */
    boolean hasRemoved(UUID handle, List<StoredMessage> messages) {
        Taken guess = taken.get(handle);
        if (guess == null || !messages.equals(List.of(guess.message))) {
            putBack(handle);
            return false;
        }
        taken.remove(handle);
        confirmed(guess.side.expecting(guess.message.place() + 1));
        return true;
    }

    /** Whether the last of those has left the side with these counters, and its markers in step. It says so once. */
    boolean hasStored(Endpoint side) {
        return side.counters().equals(stored.remove(side.handle()));
    }

    void undoAppend() {
        Appended guess = appended;
        appended = null;
        if (guess != null) {
            sql.write("SELECT parley.take_back(?, ?)", guess.side.farHandle(), guess.envelope.sequence());
            PostgresEndpoints.setCounters(sql, guess.side);
        }
    }

    void putBack(UUID handle) {
        Taken guess = taken.remove(handle);
        if (guess != null) {
            var rows = new MessageRows(sql);
            rows.restore(handle, guess.message);
            rows.settle(guess.side, guess.now, false);
        }
    }

    void undoAll() {
        undoAppend();
        if (!taken.isEmpty()) {
            List.copyOf(taken.keySet()).forEach(this::putBack);
        }
        stored.clear();
    }

    private void confirmed(Endpoint side) {
        sql.countWrite();
        stored.put(side.handle(), side.counters());
    }
}
