package io.parley.engine.model;

import io.parley.BrokerException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one server takes part in dialogs with other brokers.
 *
 * @param enabled false for a tool or a client, which must neither listen nor send
 * @param bindAddress where to listen if the endpoint names no LISTENER_IP
 * @param port overrides the endpoint's LISTENER_PORT; with 0 the system picks one
 * @param firstRetry the first wait before sending or connecting again; it doubles up to 32 times this
 * @param timeout how long a handshake may take, and a server's turn at sending lasts unless it is renewed
 */
public record NetworkSettings(
        boolean enabled,
        String bindAddress,
        @Nullable Integer port,
        @Nullable KeyStoreFile keyStore,
        Duration firstRetry,
        Duration timeout) {
    public static final NetworkSettings DEFAULT =
            new NetworkSettings(true, "127.0.0.1", null, null, Duration.ofSeconds(2), Duration.ofSeconds(15));

    private static final int LONGEST_RETRY_FACTOR = 32;

    /** A PKCS #12 file, which is created when it is first needed. */
    public record KeyStoreFile(Path path, String password) {
        public KeyStoreFile {
            if (password.isEmpty()) {
                throw new BrokerException("The key store " + path
                        + " has no password; set keyStorePassword, or for the command PARLEY_KEY_STORE_PASSWORD.");
            }
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }

    public NetworkSettings {
        if (port != null && (port < 0 || port > 65_535)) {
            throw new BrokerException("The listener port " + port + " is not usable; give one up to 65535.");
        }
    }

    /** The milliseconds to wait after this many failures in a row, counted from 0. */
    public long backOff(int failures) {
        return new BackOff(firstRetry, firstRetry.multipliedBy(LONGEST_RETRY_FACTOR)).millis(failures);
    }

    public NetworkSettings withBindAddress(String changed) {
        return new NetworkSettings(enabled, changed, port, keyStore, firstRetry, timeout);
    }

    public NetworkSettings withPort(int changed) {
        return new NetworkSettings(enabled, bindAddress, changed, keyStore, firstRetry, timeout);
    }

    public NetworkSettings withKeyStore(Path path, String password) {
        return new NetworkSettings(enabled, bindAddress, port, new KeyStoreFile(path, password), firstRetry, timeout);
    }

    public NetworkSettings withEnabled(boolean changed) {
        return new NetworkSettings(changed, bindAddress, port, keyStore, firstRetry, timeout);
    }
}
