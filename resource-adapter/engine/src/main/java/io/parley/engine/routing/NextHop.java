package io.parley.engine.routing;

import io.parley.engine.model.Reason;
import io.parley.engine.model.definition.Route;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where the routes send one dialog's messages. */
public sealed interface NextHop {
    /** To this broker, which may yet lack the service. */
    record Local() implements NextHop {}

    /**
     * Over the network.
     *
     * @param broker the one to ask for; null if any with the service will do
     */
    record Remote(Route route, @Nullable UUID broker) implements NextHop {}

    /** Nowhere, until the routes change. */
    record None(Reason reason) implements NextHop {}
}
