package io.parley.engine.store.derby;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Inbox;
import org.jspecify.annotations.Nullable;

/** What one open transaction has done to one side's messages. */
final class Pending {
    /**
     * The holder's account of a side.
     *
     * @param seenStamp that of the committed entry when the side was read; 0 if there was none
     * @param left null if nothing was left
     */
    private record Settled(
            Endpoint side, long seenStamp, @Nullable Readiness left) {}

    private @Nullable Settled settled;
    private @Nullable Readiness arrived;

    void arrived(Readiness messages) {
        arrived = arrived == null ? messages : arrived.plus(messages);
    }

    /** The account takes in what this transaction has added so far. */
    void settled(Endpoint side, long seenStamp, @Nullable Readiness left) {
        settled = new Settled(side, seenStamp, left);
        arrived = null;
    }

    /** What the committed entry is to this transaction, and will be to all once it commits. */
    @Nullable
    Readiness over(@Nullable Readiness committed) {
        Readiness base = committed;
        if (settled != null) {
            base = settled.left;
            if (committed != null && committed.stamp() != settled.seenStamp) {
                // The peer has added messages that the holder did not see. The next claim finds out when they are due.
                var unknown = new Inbox.Front(0, base != null ? base.arrival() : committed.stamp());
                var unseen = Readiness.of(
                        settled.side,
                        unknown,
                        committed.end(),
                        committed.peerError(),
                        committed.closeRequest(),
                        committed.stamp());
                base = base == null ? unseen : base.plus(unseen);
            }
        }
        if (arrived == null) {
            return base;
        }
        return base == null ? arrived : base.plus(arrived);
    }
}
