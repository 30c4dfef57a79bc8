package io.parley.engine.transport;

import io.parley.Side;
import io.parley.engine.model.DialogPosition;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A packet that this broker holds in memory on its way to another. */
public record ForwardedPacket(
        UUID conversation,
        Side sender,
        String fromService,
        String toService,
        UUID fromBroker,
        @Nullable UUID toBroker,
        String nextAddress,
        DialogPosition position,
        int hopsRemaining,
        Instant sentAt,
        int bytes) {}
