package io.parley.engine.model.definition;

import org.jspecify.annotations.Nullable;

/** A BROKER PRIORITY. A null criterion is ANY. */
public record BrokerPriority(
        String name,
        @Nullable String contract,
        @Nullable String localService,
        @Nullable String remoteService,
        int level)
        implements Definition {
    public static final int DEFAULT_LEVEL = 5;
    public static final int HIGHEST_LEVEL = 10;

    @Override
    public ObjectKey key() {
        return ObjectKind.BROKER_PRIORITY.key(name);
    }
}
