package io.parley.engine.store;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The messages in queues, and the search for those that are ready. */
public interface Messages {
    /**
     * For the peer, which holds no lock on this side: adds messages that continue its sequence. An Error may be the
     * last of them.
     */
    void append(Endpoint to, List<Envelope> envelopes, long now);

    /** For the holder: adds a message at {@link Endpoint#nextOutOfBandPlace()}, and returns the side to settle. */
    Endpoint addOutOfBand(Endpoint to, Envelope envelope);

    /** For the holder: all out-of-band messages, and up to {@code max} of the others. */
    Inbox inbox(Endpoint endpoint, int max);

    /** For the holder, who must then settle. Those that come in order must be the first of the inbox. */
    void remove(UUID handle, List<StoredMessage> messages);

    /** For the holder, who must then settle. */
    void setAttempts(UUID handle, long place, StoredMessage.Attempts attempts);

    /** How every database does that. */
    static void writeAttempts(Sql sql, UUID handle, long place, StoredMessage.Attempts attempts) {
        sql.write(
                "UPDATE parley.message SET attempts = ?, held_until = ?, has_failure = ? WHERE handle = ? AND place = ?",
                attempts.failed(),
                attempts.heldUntil(),
                attempts.recorded(),
                handle,
                place);
    }

    /** For the holder: stores the side's new state, and works out again when it next has something to receive. */
    void settle(Endpoint before, Endpoint after, long now);

    /** {@link #settle} for a side that is about to be deleted, so that its counters need not be stored. */
    default void settleLast(Endpoint before, Endpoint after, long now) {
        settle(before, after, now);
    }

    /** {@link #settle} for a side that a survey found stale, even one whose endpoint has gone. */
    void repair(Endpoint before, Endpoint after, long now);

    /** Locks the most urgent group that is ready and free. If there is none, nothing stays locked. */
    Claim claim(Claim.Request request, Set<UUID> withheldGroups);

    /**
     * The same for a transaction that ends if it finds nothing, so that a lock may stay. It takes up to this many groups,
     * and reads up to the request's limit from each. It is quickest if the caller then removes all that it has read.
     */
    Claim claimSeveral(Claim.Request request, Set<UUID> withheldGroups, int groups);

    /** Waits for one group, and reads all its dialogs or one. If nothing is ready, no new lock stays. */
    Claim claimGroup(Claim.Request request, UUID groupId, @Nullable UUID handle, Duration wait);

    /** Makes the dialogs whose time has come visible to claims. Returns when to do so again; 0 for no need. */
    long ripen(long now);

    /** Looks at the front of every queue. */
    Survey survey(long now);

    /** A number later than every arrival so far. */
    long nextArrival();
}
