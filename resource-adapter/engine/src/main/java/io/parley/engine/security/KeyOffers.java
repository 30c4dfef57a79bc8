package io.parley.engine.security;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSADecrypter;
import com.nimbusds.jose.crypto.RSAEncrypter;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import io.parley.BrokerException;
import io.parley.engine.model.definition.RemoteServiceBinding;
import java.nio.charset.StandardCharsets;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands a dialog's keys to its target: a JWE for the target's certificate (RSA-OAEP-256, A256GCM) that, with full
 * security, holds a JWS by the initiator's (PS256). Each names its certificate by fingerprint, as {@code kid}.
 */
public record KeyOffers(Principals principals, Keys keys, long now) {
    private static final String NESTED = "JOSE";
    private static final int MIN_KEY_BITS = 2048;

    /** The certificates of a dialog. An anonymous one has no signer. */
    public record Parties(@Nullable Credential signer, Credential recipient) {}

    /** An offer that was opened. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Opened(Parties parties, byte[] content) {}

    /** The certificates for a new dialog from a service of this owner. Throws if one is missing. */
    public Parties choose(RemoteServiceBinding binding, @Nullable String owner) {
        Credential recipient = best(binding.user(), false);
        return new Parties(binding.anonymous() ? null : best(Principals.ownerOf(owner), true), recipient);
    }

    public byte[] make(Parties parties, byte[] content) {
        try {
            var header = new JWEHeader.Builder(JWEAlgorithm.RSA_OAEP_256, EncryptionMethod.A256GCM)
                    .keyID(parties.recipient.fingerprint());
            var payload = new Payload(content);
            Credential signer = parties.signer;
            if (signer != null) {
                var signed = new JWSObject(
                        new JWSHeader.Builder(JWSAlgorithm.PS256)
                                .keyID(signer.fingerprint())
                                .build(),
                        payload);
                signed.sign(new RSASSASigner(keys.privateKey(signer)));
                payload = new Payload(signed);
                header.contentType(NESTED);
            }
            var object = new JWEObject(header.build(), payload);
            object.encrypt(new RSAEncrypter(rsa(parties.recipient)));
            return object.serialize().getBytes(StandardCharsets.US_ASCII);
        } catch (JOSEException e) {
            throw new BrokerException("The keys of a dialog could not be sealed: " + e.getMessage(), e);
        }
    }

    public Opened open(byte[] offer) {
        try {
            JWEObject object = JWEObject.parse(new String(offer, StandardCharsets.US_ASCII));
            JWEHeader header = object.getHeader();
            if (!JWEAlgorithm.RSA_OAEP_256.equals(header.getAlgorithm())
                    || !EncryptionMethod.A256GCM.equals(header.getEncryptionMethod())
                    || header.getCompressionAlgorithm() != null) {
                throw altered();
            }
            Credential recipient = known(header.getKeyID(), "was sealed for");
            object.decrypt(new RSADecrypter(keys.privateKey(recipient)));
            if (!NESTED.equals(header.getContentType())) {
                return new Opened(
                        new Parties(null, recipient), object.getPayload().toBytes());
            }
            JWSObject signed = JWSObject.parse(object.getPayload().toString());
            Credential signer = known(signed.getHeader().getKeyID(), "was signed with");
            if (!JWSAlgorithm.PS256.equals(signed.getHeader().getAlgorithm())
                    || !signed.verify(new RSASSAVerifier(rsa(signer)))) {
                throw altered();
            }
            return new Opened(
                    new Parties(signer, recipient), signed.getPayload().toBytes());
        } catch (BrokerException e) {
            throw e;
        } catch (ParseException | JOSEException | RuntimeException e) {
            throw altered();
        }
    }

    private Credential known(@Nullable String fingerprint, String role) {
        return principals
                .withFingerprint(String.valueOf(fingerprint))
                .orElseThrow(() -> new BrokerException(
                        9731,
                        "The dialog " + role + " a certificate that the target's broker lacks (SHA-256 " + fingerprint
                                + "); create it there."))
                .requireValid(now);
    }

    /** Of a user's certificates, the one that is valid, active and expires last (SEC-7). */
    private Credential best(String user, boolean own) {
        List<Credential> latestFirst = principals.certificatesOf(user).stream()
                .sorted(Comparator.comparing(Credential::expiry).reversed())
                .toList();
        BrokerException first = null;
        for (Credential candidate : latestFirst) {
            try {
                requireUsable(candidate, own);
                return candidate;
            } catch (BrokerException e) {
                first = first == null ? e : first;
            }
        }
        throw first != null
                ? first
                : new BrokerException(
                        9731,
                        "User '" + user + "', who "
                                + (own ? "owns the initiating service" : "is named by the remote service binding")
                                + ", has no certificate; create one with AUTHORIZATION " + user + ".");
    }

    private void requireUsable(Credential candidate, boolean own) {
        if (!candidate.requireValid(now).definition().activeForBeginDialog()) {
            throw new BrokerException(
                    9767, "Certificate '" + candidate.name() + "' is not ACTIVE FOR BEGIN_DIALOG; turn that on.");
        }
        rsa(candidate);
        if (own) {
            keys.privateKey(candidate);
        }
    }

    private static RSAPublicKey rsa(Credential credential) {
        if (credential.publicKey() instanceof RSAPublicKey key
                && key.getModulus().bitLength() >= MIN_KEY_BITS) {
            return key;
        }
        throw new BrokerException(
                9731,
                "Certificate '" + credential.name()
                        + "' cannot secure a dialog; use one with an RSA key of at least 2048 bits.");
    }

    private static BrokerException altered() {
        return new BrokerException(
                11230, "The keys of a dialog were altered on their way, or are not properly signed.");
    }
}
