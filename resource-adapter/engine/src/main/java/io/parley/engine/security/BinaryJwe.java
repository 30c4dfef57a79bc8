package io.parley.engine.security;

import io.parley.BrokerException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * JWE (RFC 7516) with A256KW and A256GCM, as the bytes of its parts: encrypted key, vector, ciphertext and tag. The
 * header never varies and is left out. Wire format 1 fixes these bytes, and Nimbus's JWE classes take and give only
 * Base64, so this calls the JDK's ciphers. A test checks that Nimbus reads the result.
 */
final class BinaryJwe {
    private static final byte[] PROTECTED_HEADER = Base64.getUrlEncoder()
            .withoutPadding()
            .encode("{\"alg\":\"A256KW\",\"enc\":\"A256GCM\"}".getBytes(StandardCharsets.US_ASCII));
    private static final int KEY_BYTES = 32;
    private static final int WRAPPED_KEY_BYTES = 40;
    private static final int VECTOR_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int CIPHERTEXT_START = WRAPPED_KEY_BYTES + VECTOR_BYTES;
    private static final SecureRandom RANDOM = new SecureRandom();

    private BinaryJwe() {}

    static byte[] seal(SecretKey key, byte[] content) {
        try {
            var contentKey = new SecretKeySpec(random(KEY_BYTES), "AES");
            byte[] sealed = ByteBuffer.allocate(CIPHERTEXT_START + content.length + TAG_BYTES)
                    .put(wrapping(Cipher.WRAP_MODE, key).wrap(contentKey))
                    .put(random(VECTOR_BYTES))
                    .array();
            gcm(Cipher.ENCRYPT_MODE, contentKey, sealed).doFinal(content, 0, content.length, sealed, CIPHERTEXT_START);
            return sealed;
        } catch (GeneralSecurityException e) {
            throw new BrokerException("A message could not be sealed: " + e.getMessage(), e);
        }
    }

    /** Empty if it was altered, or sealed with another key. */
    static Optional<byte[]> open(SecretKey key, byte[] sealed) {
        if (sealed.length < CIPHERTEXT_START + TAG_BYTES) {
            return Optional.empty();
        }
        try {
            Key contentKey = wrapping(Cipher.UNWRAP_MODE, key)
                    .unwrap(Arrays.copyOf(sealed, WRAPPED_KEY_BYTES), "AES", Cipher.SECRET_KEY);
            return Optional.of(gcm(Cipher.DECRYPT_MODE, contentKey, sealed)
                    .doFinal(sealed, CIPHERTEXT_START, sealed.length - CIPHERTEXT_START));
        } catch (GeneralSecurityException e) {
            return Optional.empty();
        }
    }

    private static Cipher wrapping(int mode, SecretKey key) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/KW/NoPadding");
        cipher.init(mode, key);
        return cipher;
    }

    private static Cipher gcm(int mode, Key contentKey, byte[] sealed) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode, contentKey, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, sealed, WRAPPED_KEY_BYTES, VECTOR_BYTES));
        cipher.updateAAD(PROTECTED_HEADER);
        return cipher;
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
