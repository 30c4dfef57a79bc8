package io.parley.engine.store.derby;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Inbox;
import java.util.Objects;
import java.util.UUID;

/**
 * What is known of one side that has messages. It may promise too early or name an old group, since a claim checks
 * it under the lock; it never promises too late.
 *
 * @param groupId the side's own handle once it is closed
 * @param start the place of the first message from the peer, for counting alone
 * @param end messages below this place, and no others, are committed
 * @param peerError whether the peer's Error is committed
 * @param closeRequest whether the message before {@code end} ends a channel's dialog, for counting alone
 * @param stamp changes with every committed arrival
 */
record Readiness(
        UUID handle,
        UUID groupId,
        int queueId,
        int priority,
        long arrival,
        long due,
        long start,
        long end,
        boolean peerError,
        boolean closeRequest,
        long stamp) {

    static Readiness of(
            Endpoint side, Inbox.Front front, long end, boolean peerError, boolean closeRequest, long stamp) {
        return new Readiness(
                side.handle(),
                Objects.requireNonNullElse(side.groupId(), side.handle()),
                side.queueId(),
                side.terms().priority(),
                front.arrival(),
                front.due(),
                side.counters().receive(),
                end,
                peerError,
                closeRequest,
                stamp);
    }

    /** How many messages from the peer it has. */
    long messages() {
        return Math.max(0, end - start - (closeRequest ? 1 : 0)) + (peerError ? 1 : 0);
    }

    /** This, and messages that have arrived since. */
    Readiness plus(Readiness later) {
        return new Readiness(
                handle,
                groupId,
                queueId,
                priority,
                due > later.due && due > 0 && end == 0 ? later.arrival : arrival,
                Math.min(due, later.due),
                end == 0 ? later.start : later.end == 0 ? start : Math.min(start, later.start),
                Math.max(end, later.end),
                peerError || later.peerError,
                closeRequest || later.closeRequest,
                later.stamp);
    }
}
