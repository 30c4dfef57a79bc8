package io.parley.engine.security;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.crypto.AESDecrypter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class BinaryJweTest {
    private static final byte[] CONTENT = "an order".getBytes(StandardCharsets.UTF_8);

    private final SecretKey key = key(1);
    private final byte[] sealed = BinaryJwe.seal(key, CONTENT);

    @Test
    void itsPartsAreAJweThatALibraryOpens() throws Exception {
        byte[] header = "{\"alg\":\"A256KW\",\"enc\":\"A256GCM\"}".getBytes(StandardCharsets.UTF_8);
        int tag = sealed.length - 16;
        JWEObject object =
                JWEObject.parse(Stream.of(header, part(0, 40), part(40, 52), part(52, tag), part(tag, sealed.length))
                        .map(Base64.getUrlEncoder().withoutPadding()::encodeToString)
                        .collect(Collectors.joining(".")));
        object.decrypt(new AESDecrypter(key));
        assertThat(object.getPayload().toBytes()).isEqualTo(CONTENT);
    }

    @Test
    void itOpensOnlyWholeAndWithItsKey() {
        assertThat(BinaryJwe.open(key, sealed)).contains(CONTENT);
        assertThat(BinaryJwe.open(key(2), sealed)).isEmpty();
        for (int at = 0; at < sealed.length; at++) {
            byte[] altered = sealed.clone();
            altered[at] ^= 1;
            assertThat(BinaryJwe.open(key, altered)).isEmpty();
            assertThat(BinaryJwe.open(key, part(0, at))).isEmpty();
        }
    }

    @Test
    void eachHasItsOwnKeyAndVector() {
        byte[] again = BinaryJwe.seal(key, CONTENT);
        assertThat(Arrays.copyOfRange(again, 0, 40)).isNotEqualTo(part(0, 40));
        assertThat(Arrays.copyOfRange(again, 40, 52)).isNotEqualTo(part(40, 52));
    }

    private byte[] part(int from, int to) {
        return Arrays.copyOfRange(sealed, from, to);
    }

    private static SecretKey key(int filling) {
        byte[] bytes = new byte[32];
        Arrays.fill(bytes, (byte) filling);
        return new SecretKeySpec(bytes, "AES");
    }
}
