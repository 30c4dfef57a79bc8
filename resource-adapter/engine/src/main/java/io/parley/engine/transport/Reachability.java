package io.parley.engine.transport;

import io.parley.engine.model.Reason;
import io.parley.engine.transport.link.Outlet;
import org.jspecify.annotations.Nullable;

/** Whether packets can go a certain way now. With neither an outlet nor a failure, a connection is being made. */
record Reachability(@Nullable Outlet outlet, @Nullable Reason failure) {
    static Reachability failed(Reason failure) {
        return new Reachability(null, failure);
    }
}
