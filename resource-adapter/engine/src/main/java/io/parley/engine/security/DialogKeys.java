package io.parley.engine.security;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.AESDecrypter;
import com.nimbusds.jose.crypto.AESEncrypter;
import com.nimbusds.jose.crypto.impl.ConcatKDF;
import io.parley.BrokerException;
import io.parley.Side;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** The two keys of a sealed dialog, one for each direction. Sealing is JWE (RFC 7516) with A256KW and A256GCM. */
public final class DialogKeys {
    private static final int KEY_BYTES = 32;
    private static final JWEHeader HEADER = new JWEHeader(JWEAlgorithm.A256KW, EncryptionMethod.A256GCM);

    private final byte[] both;

    public DialogKeys(byte[] both) {
        if (both.length != 2 * KEY_BYTES) {
            throw new BrokerException(11230, "The keys of the dialog have the wrong length.");
        }
        this.both = both.clone();
    }

    /**
     * The keys of a dialog that this broker began, by the one-step derivation of NIST SP 800-56C. It stores none, so it
     * can still give a sealed answer about a dialog that it has forgotten.
     */
    public static DialogKeys derive(Keys keys, UUID conversation) {
        try {
            byte[] purpose = ("parley dialog " + conversation).getBytes(StandardCharsets.US_ASCII);
            return new DialogKeys(new ConcatKDF("SHA-256")
                    .deriveKey(keys.masterKey(), 2 * KEY_BYTES * Byte.SIZE, purpose)
                    .getEncoded());
        } catch (JOSEException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    /** Reads what {@link #wrap} made. */
    public static DialogKeys unwrap(Keys keys, String wrapped) {
        return new DialogKeys(
                open(keys.masterKey(), wrapped)
                        .orElseThrow(
                                () -> new BrokerException(
                                        28054,
                                        "The key store is not the one with which this dialog was accepted; give this server that one.")));
    }

    /** The keys under the master key, as the database may hold them. */
    public String wrap(Keys keys) {
        return seal(keys.masterKey(), both);
    }

    public byte[] bytes() {
        return both.clone();
    }

    public byte[] seal(Side sender, byte[] content) {
        return BinaryJwe.seal(key(sender), content);
    }

    public byte[] open(Side sender, byte[] sealed) {
        return BinaryJwe.open(key(sender), sealed)
                .orElseThrow(() ->
                        new BrokerException(11230, "A message was altered on its way, or sealed with another key."));
    }

    private SecretKey key(Side sender) {
        return new SecretKeySpec(both, sender == Side.INITIATOR ? 0 : KEY_BYTES, KEY_BYTES, "AES");
    }

    private static String seal(SecretKey key, byte[] content) {
        try {
            var object = new JWEObject(HEADER, new Payload(content));
            object.encrypt(new AESEncrypter(key));
            return object.serialize();
        } catch (JOSEException e) {
            throw new BrokerException("The keys of a dialog could not be wrapped: " + e.getMessage(), e);
        }
    }

    private static Optional<byte[]> open(SecretKey key, String sealed) {
        try {
            JWEObject object = JWEObject.parse(sealed);
            if (!object.getHeader().toJSONObject().equals(HEADER.toJSONObject())) {
                return Optional.empty();
            }
            object.decrypt(new AESDecrypter(key));
            return Optional.of(object.getPayload().toBytes());
        } catch (ParseException | JOSEException | RuntimeException e) {
            return Optional.empty();
        }
    }
}
