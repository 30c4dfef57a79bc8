package io.parley.engine.store.dispatch;

import io.parley.engine.model.StoredMessage;
import org.jspecify.annotations.Nullable;

/**
 * The messages that one transaction has added for a side.
 *
 * @param end the place after the last of them that comes in order
 * @param outOfBand whether any does not
 */
public record Arrival(Hint first, long end, boolean outOfBand) {

    Arrival plus(Arrival later) {
        return new Arrival(first, Math.max(end, later.end), outOfBand || later.outOfBand);
    }

    /** What may be left of them once the side expects this sequence number. */
    @Nullable
    Hint hintFrom(long expected) {
        if (end <= expected && !outOfBand) {
            return null;
        }
        long place = end > expected ? expected : StoredMessage.PEER_ERROR_PLACE;
        return new Hint(first.side().expecting(expected), place, first.due(), first.arrival());
    }
}
