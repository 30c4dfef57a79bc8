package io.parley.engine.model;

import org.jspecify.annotations.Nullable;

/**
 * How far a schedule has got.
 *
 * @param next the first time for which it has yet to send; null while it is off
 * @param last the last for which it has sent, if any
 */
public record ScheduleTimes(@Nullable Long next, @Nullable Long last) {
    public static final ScheduleTimes NONE = new ScheduleTimes(null, null);
}
