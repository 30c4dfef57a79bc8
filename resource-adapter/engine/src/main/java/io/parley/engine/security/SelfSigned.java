package io.parley.engine.security;

import io.parley.BrokerException;
import io.parley.engine.model.definition.Certificate;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A new RSA key and its certificate. */
record SelfSigned(X509Certificate certificate, PrivateKey key) {
    private static final int KEY_BITS = 2048;
    private static final SecureRandom RANDOM = new SecureRandom();
    /** So that a peer whose clock is a little behind accepts a certificate that was just made. */
    private static final Duration BACKDATING = Duration.ofMinutes(5);

    static SelfSigned issue(Certificate.Request request, Instant now) {
        Instant start = Objects.requireNonNullElse(request.start(), now.minus(BACKDATING));
        Instant expiry = Objects.requireNonNullElse(
                request.expiry(), start.atOffset(ZoneOffset.UTC).plusYears(1).toInstant());
        // As a Java string, a subject that starts with # would be read as hexadecimal.
        X500Name name = new X500NameBuilder()
                .addRDN(BCStyle.CN, new DERUTF8String(request.subject()))
                .build();
        BigInteger serial = new BigInteger(126, RANDOM).add(BigInteger.ONE);
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(KEY_BITS);
            KeyPair pair = generator.generateKeyPair();
            var publicKey = SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded());
            byte[] encoded = new X509v3CertificateBuilder(
                            name, serial, Date.from(start), Date.from(expiry), Locale.ROOT, name, publicKey)
                    .build(new JcaContentSignerBuilder("SHA256withRSA").build(pair.getPrivate()))
                    .getEncoded();
            return new SelfSigned(Credential.parse(encoded), pair.getPrivate());
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new BrokerException(
                    "A certificate for '" + request.subject() + "' could not be made: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return certificate.getSubjectX500Principal().toString();
    }
}
