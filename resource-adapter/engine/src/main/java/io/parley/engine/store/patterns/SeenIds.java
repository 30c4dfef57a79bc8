package io.parley.engine.store.patterns;

import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;

/** The deduplication ids that have been sent, each until its window ends. */
public interface SeenIds {
    /**
     * Records ids with the ends of their windows, and returns those that were not there. One that another open
     * transaction has recorded is waited for.
     */
    Set<UUID> record(SortedMap<UUID, Long> windowEnds, long now);

    /** Deletes up to {@code max} ids whose windows have ended, without waiting for any. Returns how many. */
    int deleteExpired(long now, int max);
}
