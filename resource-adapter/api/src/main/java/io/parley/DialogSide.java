package io.parley;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One side of a dialog, as an operator sees it.
 *
 * @param begunAt null for a side that an earlier release stored
 * @param expiresAt null if the dialog was given no lifetime
 */
public record DialogSide(
        UUID conversationId,
        UUID handle,
        Side side,
        String service,
        String farService,
        String contract,
        DialogState state,
        @Nullable String groupKey,
        long sent,
        long received,
        @Nullable Instant begunAt,
        @Nullable Instant expiresAt) {}
