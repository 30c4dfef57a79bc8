package io.parley.engine.transport;

import io.parley.engine.model.Reason;
import io.parley.engine.transport.link.PeerConnection;
import org.jspecify.annotations.Nullable;

/** Whether packets can go a certain way now. With neither a connection nor a failure, one is being made. */
record Reachability(
        @Nullable PeerConnection connection, @Nullable Reason failure) {
    static Reachability failed(Reason failure) {
        return new Reachability(null, failure);
    }
}
