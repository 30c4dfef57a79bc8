package io.parley.torture.app;

import io.parley.Body;
import io.parley.Message;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** What identifies a message: the send that it was part of, and its place there. The rest of its body follows from these. */
record Letter(long batch, int item) {
    /** Stands for EndDialog or a timer, of which a stream has one. */
    static final Letter SIGNAL = new Letter(0, 0);
    /** Stands for a body that is not as it was sent. */
    static final Letter DAMAGED = new Letter(0, -1);

    private static final int HEAD = Long.BYTES + 2 * Integer.BYTES;
    private static final int USUAL = 100;
    /** Enough for several chunks in the database, and two fragments on the wire. */
    private static final int LONGEST = 700_000;

    /** The messages of one send. Of those that travel alone, one in a hundred is long. */
    static List<Message> batch(String type, long batch, int amount, RandomGenerator random) {
        int length = amount == 1 && random.nextInt(100) == 0 ? random.nextInt(HEAD, LONGEST) : USUAL;
        return IntStream.range(0, amount)
                .mapToObj(item -> Message.of(type, Body.bytes(new Letter(batch, item).body(length))))
                .toList();
    }

    /** Not from the seed, since a send that is repeated after a failure is another send. */
    static long newBatch() {
        return ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    }

    static Letter read(byte[] body) {
        if (body.length < HEAD) {
            return DAMAGED;
        }
        ByteBuffer head = ByteBuffer.wrap(body);
        var letter = new Letter(head.getLong(), head.getInt());
        return Arrays.equals(body, letter.body(body.length)) ? letter : DAMAGED;
    }

    private byte[] body(int length) {
        var body = new byte[length];
        new SplittableRandom(batch + item).nextBytes(body);
        return ByteBuffer.wrap(body).putLong(batch).putInt(item).putInt(length).array();
    }
}
