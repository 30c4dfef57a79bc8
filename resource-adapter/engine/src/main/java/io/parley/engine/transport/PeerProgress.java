package io.parley.engine.transport;

import io.parley.engine.transport.link.PeerConnection;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * How far the peer has come with what one lane has sent on each connection. It answers in order, so a packet is only
 * queueing, and not lost, while older ones are still being acknowledged.
 */
final class PeerProgress {
    private record Latest(long sentAt, long acknowledgedAt) {}

    private final Map<PeerConnection, Latest> latest = new WeakHashMap<>();

    void acknowledged(PeerConnection connection, long sentAt, long now) {
        latest.merge(
                connection, new Latest(sentAt, now), (old, fresh) -> new Latest(Math.max(old.sentAt, sentAt), now));
    }

    /** When a packet that was sent at this time last moved up; 0 if it has been overtaken. */
    long movedUpAt(PeerConnection connection, long sentAt) {
        Latest known = latest.get(connection);
        return known == null || known.sentAt > sentAt ? 0 : known.acknowledgedAt;
    }
}
