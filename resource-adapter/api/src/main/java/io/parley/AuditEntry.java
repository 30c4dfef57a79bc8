package io.parley;

import java.time.Instant;

/**
 * The record of one purge or erasure. It holds nothing of the messages, nor the value that they were selected by.
 *
 * @param action such as {@code purge JunkQueue} or {@code erase by header customer}
 * @param removed how many messages it has removed
 * @param finished false while it runs, and if it was cut short
 */
public record AuditEntry(Instant startedAt, String user, String action, long removed, boolean finished) {}
