package io.parley.engine.transport.link;

import io.parley.engine.transport.wire.Wire.Packet;

/** What connections tell the layer above. The calls come on event loops, and must not block. */
public interface LinkEvents {
    /** The receiver must call {@link PeerConnection#consumed} when it has done with the packet. */
    void arrived(Link from, Packet packet);

    /** A connection that had no room has some again. */
    void roomFreed();

    /** An address has been reached or lost, or fails for a new reason. */
    void reachabilityChanged();

    /** Called several times within the shortest wait for a retry. */
    void tick();
}
