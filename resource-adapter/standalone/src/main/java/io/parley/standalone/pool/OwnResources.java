package io.parley.standalone.pool;

import io.parley.standalone.internal.Resources;
import org.jspecify.annotations.Nullable;

/** Lets {@code StandaloneBroker} take a URL. */
public final class OwnResources implements Resources.Provider {
    @Override
    public Resources open(String url, @Nullable String user, @Nullable String password, int maxConnections) {
        return new JdbcTarget(url, user, password, maxConnections).open();
    }
}
