package io.parley.postgresql;

import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.SocketFactory;

/** Gives the driver the sockets of one connection. The driver makes this class by name, and can pass it only a text. */
public final class WatchedSockets extends SocketFactory {
    /** The connections that are being opened, by their labels. */
    static final Map<String, WatchedConnection> OPENING = new ConcurrentHashMap<>();

    private final WatchedConnection connection;

    public WatchedSockets(String label) {
        connection = Objects.requireNonNull(OPENING.get(label), "The connection is no longer wanted");
    }

    @Override
    public Socket createSocket() {
        return connection.newSocket();
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw connectedByDriver();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw connectedByDriver();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw connectedByDriver();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw connectedByDriver();
    }

    private static UnsupportedOperationException connectedByDriver() {
        return new UnsupportedOperationException("PostgreSQL's driver connects its sockets itself");
    }
}
