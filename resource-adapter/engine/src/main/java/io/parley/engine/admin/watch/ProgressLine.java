package io.parley.engine.admin.watch;

import org.jspecify.annotations.Nullable;

/**
 * How far an action that works in batches has come, as the console's API tells it.
 *
 * @param error why it has stopped, if it has
 */
public record ProgressLine(
        long messages, boolean finished, @Nullable String error) {}
