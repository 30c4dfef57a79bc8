package io.parley.engine.transport;

import io.netty.buffer.ByteBufUtil;
import io.parley.engine.testing.Step;
import io.parley.engine.transport.link.Frames;
import io.parley.engine.transport.wire.Wire.Frame;
import io.parley.engine.transport.wire.Wire.Packet;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** Stands on loopback between two brokers, and mistreats their bytes or, if they speak plain text, their packets. */
public final class FaultyProxy implements AutoCloseable {
    /** What can happen to one read's worth of bytes. */
    enum Fault {
        DROP,
        CUT,
        DELAY,
        REPEAT,
        CORRUPT
    }

    private final ServerSocket server;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
    private final Map<Fault, Integer> done = new ConcurrentHashMap<>();
    private final ByteArrayOutputStream overheard = new ByteArrayOutputStream();
    private final Random random = new Random(4022);
    private volatile IntSupplier target;
    private volatile double faultRate;
    private volatile boolean silent;
    private volatile boolean overhearing;
    private volatile Function<Packet, List<Packet>> packets;

    public FaultyProxy(IntSupplier target) throws IOException {
        this.target = target;
        server = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
        start(this::accept);
    }

    public String address() {
        return "TCP://127.0.0.1:" + port();
    }

    public int port() {
        return server.getLocalPort();
    }

    public boolean hasConnections() {
        return sockets.stream().anyMatch(socket -> !socket.isClosed() && !silenced.contains(socket));
    }

    /** How many reads have been mistreated. */
    public int faultCount() {
        return done.values().stream().mapToInt(n -> n).sum();
    }

    /** Sends new connections elsewhere; with port 0, nowhere. */
    public void redirect(IntSupplier port) {
        target = port;
        sockets.forEach(FaultyProxy::shut);
    }

    /** Passes on nothing more, not even a close, for the connections that are open or are opened during the silence. */
    public void silence() {
        silent = true;
        silenced.addAll(sockets);
    }

    /** New connections work again. The silenced ones stay so, as behind a firewall that has forgotten them. */
    public void endSilence() {
        silent = false;
    }

    /** Gives each read this chance of a fault. */
    public void faults(double rate) {
        faultRate = rate;
    }

    /** Passes on what the function makes of each packet, in either direction. The first call must precede the traffic. */
    void packets(Function<Packet, List<Packet>> change) {
        packets = change;
    }

    Set<Fault> faultsDone() {
        return done.keySet();
    }

    void overhear() {
        overhearing = true;
    }

    String overheard() {
        return overheard.toString(StandardCharsets.ISO_8859_1);
    }

    static byte[] framed(Frame frame) {
        return ByteBufUtil.getBytes(Frames.encode(frame));
    }

    @Override
    public void close() throws IOException {
        server.close();
        sockets.forEach(FaultyProxy::shut);
    }

    private void accept() throws IOException {
        while (true) {
            Socket near = server.accept();
            sockets.add(near);
            if (silent) {
                silenced.add(near);
                continue;
            }
            try {
                int port = target.getAsInt();
                if (port == 0) {
                    shut(near);
                    continue;
                }
                var far = new Socket(InetAddress.getLoopbackAddress(), port);
                sockets.add(far);
                start(() -> relay(near, far));
                start(() -> relay(far, near));
            } catch (IOException e) {
                shut(near);
            }
        }
    }

    private void relay(Socket from, Socket to) throws IOException, InterruptedException {
        try {
            to.setTcpNoDelay(true);
            if (packets == null) {
                relayBytes(from, to.getOutputStream());
            } else {
                relayFrames(new DataInputStream(from.getInputStream()), to.getOutputStream());
            }
        } finally {
            if (!silenced.contains(from)) {
                shut(from);
                shut(to);
                sockets.remove(from);
            }
        }
    }

    private void relayBytes(Socket from, OutputStream out) throws IOException, InterruptedException {
        InputStream in = from.getInputStream();
        byte[] buffer = new byte[64 * 1024];
        for (int count = in.read(buffer); count > 0 && !silenced.contains(from); count = in.read(buffer)) {
            if (overhearing) {
                overheard.write(buffer, 0, count);
            }
            if (random.nextDouble() < faultRate) {
                Fault fault = Fault.values()[faultCount() % Fault.values().length];
                done.merge(fault, 1, Integer::sum);
                switch (fault) {
                    case DROP -> count = 0;
                    case CUT -> {
                        out.write(buffer, 0, random.nextInt(count));
                        return;
                    }
                    case DELAY -> Thread.sleep(random.nextInt(200));
                    case REPEAT -> out.write(buffer, 0, count);
                    case CORRUPT -> buffer[random.nextInt(count)] ^= (byte) (1 << random.nextInt(8));
                }
            }
            out.write(buffer, 0, count);
        }
    }

    private void relayFrames(DataInputStream in, OutputStream out) throws IOException {
        out.write(in.readNBytes(8));
        while (true) {
            int length = in.readInt();
            in.readLong();
            byte[] bytes = in.readNBytes(length);
            if (overhearing) {
                overheard.write(bytes);
            }
            Frame frame = Frame.parseFrom(bytes);
            if (frame.hasPacket()) {
                for (Packet packet : packets.apply(frame.getPacket())) {
                    out.write(framed(Frame.newBuilder().setPacket(packet).build()));
                }
            } else {
                out.write(framed(frame));
            }
        }
    }

    private static void start(Step loop) {
        var thread = new Thread(
                () -> {
                    try {
                        loop.run();
                    } catch (Exception e) {
                        // Each loop ends when one of its sockets is closed.
                    }
                },
                "proxy");
        thread.setDaemon(true);
        thread.start();
    }

    private static void shut(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
