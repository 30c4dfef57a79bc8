package io.parley.bench.app;

import java.util.Random;

/** What is measured. Each call is made inside a transaction. */
public interface Subject {
    /** Random, so that no storage can compress it. */
    byte[] BODY = randomBytes(1024);

    /** Where this subject's application writes. */
    ApplicationTable rows();

    /**
     * Sends messages to a queue.
     *
     * @param lane tells apart the senders that run at the same time, and their turns
     */
    void send(String queue, int lane, int count) throws Exception;

    /** Sends a request that wants a reply. */
    void request() throws Exception;

    private static byte[] randomBytes(int length) {
        var bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        return bytes;
    }
}
