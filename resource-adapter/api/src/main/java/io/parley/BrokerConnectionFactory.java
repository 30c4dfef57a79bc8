package io.parley;

/** The way into one broker. Inject it, or look it up at {@code java:/eis/parley}. Safe to share among threads. */
@FunctionalInterface
public interface BrokerConnectionFactory {
    /** Opens a connection. This is cheap: it holds no database connection between calls. */
    BrokerConnection createConnection();
}
