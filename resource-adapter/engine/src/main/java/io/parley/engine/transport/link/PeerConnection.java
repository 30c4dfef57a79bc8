package io.parley.engine.transport.link;

import io.parley.engine.transport.wire.Wire.Packet;

/** Where packets come from, and can be sent. What is sent may be lost. */
public interface PeerConnection {
    /** Sends without waiting. */
    void send(Packet packet);

    /** Whether more should be sent now. */
    boolean hasRoom();

    boolean isOpen();

    /** A packet that came from here has been dealt with, and no longer counts against what may be read. */
    void consumed(Packet packet);

    /** The other end, for people. */
    String peer();
}
