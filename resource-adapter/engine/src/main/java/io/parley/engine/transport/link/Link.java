package io.parley.engine.transport.link;

import io.netty.channel.Channel;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.transport.wire.Wire.Frame;
import io.parley.engine.transport.wire.Wire.Packet;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A connection on which both sides have logged in. */
@SuppressWarnings("FutureReturnValueIgnored") // a failure closes the channel, which is where it is handled
public final class Link implements PeerConnection {
    /** With this much read and not yet dealt with, reading stops, and TCP slows the sender down. */
    private static final long MAX_UNCONSUMED = 4L * 1024 * 1024;

    /** What a packet is taken to cost beyond its bytes. */
    private static final int PACKET_OVERHEAD = 1024;

    /** With this much unwritten the peer is not reading, and even acknowledgements are dropped. */
    private static final long MAX_UNWRITTEN = 16L * 1024 * 1024;

    /**
     * Who is at the other end.
     *
     * @param accepted whether the peer connected to this server
     * @param fingerprint that of the peer's certificate; null in plain text
     */
    public record Login(
            long id,
            String peer,
            boolean accepted,
            UUID broker,
            @Nullable String fingerprint,
            Set<String> principals,
            Instant time) {}

    /**
     * A connection at one moment.
     *
     * @param unwritten the bytes that wait for the socket to take them
     * @param unconsumed the bytes that have been read, and wait to be stored
     */
    public record Status(
            Login login,
            Instant lastActivity,
            long packetsSent,
            long bytesSent,
            long packetsReceived,
            long bytesReceived,
            long unwritten,
            long unconsumed,
            boolean sendFlowControlled,
            boolean receiveFlowControlled) {}

    private final Channel channel;
    private final Login login;
    private final BrokerClock clock;
    private long lastActivity;
    private long packetsSent;
    private long bytesSent;
    private long packetsReceived;
    private long bytesReceived;
    private long unwritten;
    private long unconsumed;

    Link(Channel channel, Login login, BrokerClock clock) {
        this.channel = channel;
        this.login = login;
        this.clock = clock;
        this.lastActivity = clock.millis();
    }

    public long id() {
        return login.id;
    }

    @Override
    public void send(Packet packet) {
        send(packet, () -> {});
    }

    /** Sends, and says when the packet has left or been lost. */
    public void send(Packet packet, Runnable gone) {
        if (!isOpen() || channel.bytesBeforeWritable() > MAX_UNWRITTEN) {
            gone.run();
            return;
        }
        int size = packet.getSerializedSize();
        synchronized (this) {
            packetsSent++;
            bytesSent += size;
            unwritten += size;
            lastActivity = clock.millis();
        }
        channel.writeAndFlush(Frames.encode(Frame.newBuilder().setPacket(packet).build()))
                .addListener(written -> {
                    synchronized (this) {
                        unwritten -= size;
                    }
                    gone.run();
                });
    }

    @Override
    public boolean hasRoom() {
        return channel.isWritable();
    }

    @Override
    public boolean isOpen() {
        return channel.isActive();
    }

    @Override
    public synchronized void consumed(Packet packet) {
        count(-(long) packet.getSerializedSize() - PACKET_OVERHEAD);
    }

    @Override
    public String peer() {
        return login.peer;
    }

    public synchronized Status status() {
        return new Status(
                login,
                Instant.ofEpochMilli(lastActivity),
                packetsSent,
                bytesSent,
                packetsReceived,
                bytesReceived,
                unwritten,
                unconsumed,
                !hasRoom(),
                !channel.config().isAutoRead());
    }

    synchronized void received(Packet packet) {
        packetsReceived++;
        bytesReceived += packet.getSerializedSize();
        lastActivity = clock.millis();
        count((long) packet.getSerializedSize() + PACKET_OVERHEAD);
    }

    synchronized long lastActivity() {
        return lastActivity;
    }

    private void count(long bytes) {
        unconsumed += bytes;
        if (isOpen()) {
            channel.config().setAutoRead(unconsumed < MAX_UNCONSUMED);
        }
    }
}
