package io.parley.engine.model.definition;

import org.jspecify.annotations.Nullable;

/**
 * An ENDPOINT FOR SERVICE_BROKER. A broker has at most one.
 *
 * @param address the LISTENER_IP, or null for ALL
 * @param certificate the one that it authenticates with; null if the statement named none
 * @param forwardSize in megabytes
 */
public record Endpoint(
        String name,
        @Nullable String owner,
        State state,
        int port,
        @Nullable String address,
        @Nullable String certificate,
        Encryption encryption,
        boolean forwarding,
        int forwardSize)
        implements Definition {

    /** The STATE option. */
    public enum State {
        STARTED,
        STOPPED,
        DISABLED
    }

    /** The ENCRYPTION option. */
    public enum Encryption {
        DISABLED,
        SUPPORTED,
        REQUIRED
    }

    /** An endpoint with every option at its default. */
    public static Endpoint named(String name) {
        return new Endpoint(name, null, State.STOPPED, 4022, null, null, Encryption.REQUIRED, false, 10);
    }

    @Override
    public ObjectKey key() {
        return ObjectKind.ENDPOINT.key(name);
    }
}
