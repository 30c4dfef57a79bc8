package io.parley.engine.store.messages;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.failures.FailureTable.Failing;
import io.parley.engine.store.messages.MessageRows.Taken;
import java.util.Optional;

/**
 * The usual lease and its end, each in one round trip. Where either does nothing, the caller locks the side and
 * goes by the rules. Both need a side that has never had a message out of band.
 */
public interface LeaseRows {
    /** The record of the first attempt at a message of this type, which is to be held until that time. */
    record NewLease(String type, long until, Failing record) {}

    /** A message whose lease has this reason in its record. */
    record Leased(StoredSide side, StoredMessage message, String reason) {}

    /**
     * Locks a side's group, leases its next message, and returns that as it was. It does nothing where
     * {@link MessageRows#take} would not, nor if the message has expired or the group has another side.
     */
    Optional<StoredMessage> lease(Claim.Request request, StoredSide side, NewLease lease);

    /**
     * Locks a side's group, and deletes the message and its lease. It does nothing if the group is locked, if the lease
     * has passed to another, if the peer has sent an Error, or if the side or the definitions are not as given.
     */
    Optional<Taken> take(Claim.Request request, Leased leased);
}
