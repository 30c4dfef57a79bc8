package io.parley.engine.security;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * HotSpot uses the processor's instructions for AES-GCM only once the cipher has been called thousands of times, however
 * much each call does. With large packets that takes gigabytes, during which sealing costs six times the CPU, on JDK 17
 * and 25 alike. A library cannot change that threshold, so this makes the calls.
 */
public final class CipherWarmUp {
    private static final int ROUNDS = 10_000;
    private static final int LENGTH = 64;
    private static final int VECTOR_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final AtomicBoolean DONE = new AtomicBoolean();

    private CipherWarmUp() {}

    /** The first call takes about half a second. */
    public static void once() {
        if (DONE.getAndSet(true)) {
            return;
        }
        var key = new SecretKeySpec(new byte[32], "AES");
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            for (int round = 0; round < ROUNDS; round++) {
                var vector = new GCMParameterSpec(
                        TAG_BITS,
                        ByteBuffer.allocate(VECTOR_BYTES).putInt(round).array());
                cipher.init(Cipher.ENCRYPT_MODE, key, vector);
                byte[] sealed = cipher.doFinal(new byte[LENGTH]);
                cipher.init(Cipher.DECRYPT_MODE, key, vector);
                // TLS works on buffers, which take another way through the cipher.
                cipher.doFinal(ByteBuffer.wrap(sealed).asReadOnlyBuffer(), ByteBuffer.allocate(sealed.length));
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
    }
}
