package io.parley.engine.store.derby;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One transaction's use of the table of messages. Those that come in order are read from the cache where it has them. */
final class DerbyMessageRows {
    private static final long OWN_CACHE_BYTES = 512 << 10;
    private static final String INSERT = "INSERT INTO parley.message (handle, is_error, " + Columns.MESSAGE
            + ") VALUES (?, ?, ?, ?, 0, 0, false, " + Columns.ENVELOPE_MARKS + ")";
    private static final String RANGE = "SELECT " + Columns.MESSAGE
            + " FROM parley.message --DERBY-PROPERTIES constraint=MESSAGE_PK\n"
            + "WHERE handle = ? AND place >= ? AND place < ?";

    private final Shared shared;
    private final Sql sql;
    private final MessageCache own = new MessageCache(OWN_CACHE_BYTES);

    DerbyMessageRows(Shared shared, Sql sql) {
        this.shared = shared;
        this.sql = sql;
    }

    /** Returns the message's arrival order. */
    long insert(UUID handle, long place, Envelope envelope) {
        long arrival = shared.arrivals.incrementAndGet();
        sql.write(INSERT, Columns.values(envelope, handle, envelope.payload().isError(), place, arrival));
        if (place >= 0) {
            own.put(handle, new StoredMessage(place, arrival, StoredMessage.Attempts.NONE, envelope));
        }
        return arrival;
    }

    /** The messages at the places from {@code from} to before {@code until}. */
    List<StoredMessage> range(UUID handle, long from, long until) {
        List<StoredMessage> found = new ArrayList<>();
        for (long place = from; place < until; place++) {
            StoredMessage known = cached(handle, place);
            if (known == null) {
                found.addAll(sql.query(RANGE, Columns::message, handle, place, until));
                break;
            }
            found.add(known);
        }
        return found;
    }

    /** For the holder, who alone can be sure that a message is as it was read: keeps one for the next holder. */
    void remember(UUID handle, StoredMessage message) {
        if (cached(handle, message.place()) == null) {
            own.put(handle, message);
        }
    }

    /** Call before a message is changed. */
    void forget(UUID handle, long place) {
        own.drop(handle, place);
        shared.messages.drop(handle, place);
    }

    void delete(UUID handle, long place) {
        forget(handle, place);
        sql.write("DELETE FROM parley.message WHERE handle = ? AND place = ?", handle, place);
    }

    /** Call at the commit, before others can get at the transaction's messages or groups. */
    void publish() {
        shared.messages.addAll(own);
    }

    private @Nullable StoredMessage cached(UUID handle, long place) {
        StoredMessage message = own.get(handle, place);
        return message != null ? message : shared.messages.get(handle, place);
    }
}
