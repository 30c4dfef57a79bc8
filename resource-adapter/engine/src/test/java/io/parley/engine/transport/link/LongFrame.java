package io.parley.engine.transport.link;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Lets tests in other packages reach the decoder. */
public final class LongFrame {
    private LongFrame() {}

    /** Gives the decoder only the header of a frame of this length, and throws if it refuses that. */
    public static void announce(int length, boolean loggedIn) {
        var checksum = new CRC32C();
        checksum.update(ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
        new EmbeddedChannel(new Frames(() -> loggedIn))
                .writeInbound(Unpooled.buffer()
                        .writeInt(length)
                        .writeInt((int) checksum.getValue())
                        .writeInt(0));
    }
}
