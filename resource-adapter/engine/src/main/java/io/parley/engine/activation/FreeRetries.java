package io.parley.engine.activation;

import io.parley.engine.model.RecentMap;
import java.util.Map;

/**
 * Tells bad luck from a message's own doing. A deadlock or a lost connection can strike any delivery. One that strikes
 * the same message again and again, although the database answers in between, comes from that message.
 */
final class FreeRetries {
    private static final int PER_MESSAGE = 3;
    private static final int MAX_MESSAGES = 10_000;

    private final Map<Attempts.Suspect, Integer> used = new RecentMap<>(MAX_MESSAGES);

    /** Uses up one of the message's free retries, if it has any left. */
    synchronized boolean grant(Attempts.Suspect suspect) {
        return used.merge(suspect, 1, Integer::sum) <= PER_MESSAGE;
    }
}
