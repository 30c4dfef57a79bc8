package io.parley;

import java.time.Instant;
import java.util.UUID;

/**
 * The record of one action on the broker. It holds nothing of a message's content, nor the value of a selector.
 *
 * @param address where a user of the console was; otherwise empty
 * @param action such as {@code pause queue Orders} or {@code erase by header customer}
 * @param affected how many messages it has retried or removed, or how many sides of dialogs it has ended
 * @param finished false while it runs, and if it was cut short
 * @param keptOriginal whether it corrected a body. {@link MessageSelector#id} finds the original by this entry's id
 */
public record AuditEntry(
        UUID id,
        Instant startedAt,
        String user,
        String address,
        String action,
        long affected,
        boolean finished,
        boolean keptOriginal) {}
