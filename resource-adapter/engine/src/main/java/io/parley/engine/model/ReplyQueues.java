package io.parley.engine.model;

import java.security.SecureRandom;

/**
 * The queues on which the replies to requests arrive. Each server has one for as long as it runs. It is only a number,
 * which no definition has.
 */
public final class ReplyQueues {
    private static final int FIRST = 1 << 30;

    private ReplyQueues() {}

    public static int fresh() {
        return new SecureRandom().nextInt(FIRST, Integer.MAX_VALUE);
    }

    public static boolean include(int queueId) {
        return queueId >= FIRST;
    }
}
