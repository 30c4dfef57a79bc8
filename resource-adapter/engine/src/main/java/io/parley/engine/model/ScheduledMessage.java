package io.parley.engine.model;

import java.util.UUID;

/**
 * A named message that waits, outside any queue, for its payload's time.
 *
 * @param envelope its sequence number orders the messages that have the same time
 */
public record ScheduledMessage(
        UUID id, String name, String fromService, String toService, String contract, Envelope envelope) {}
