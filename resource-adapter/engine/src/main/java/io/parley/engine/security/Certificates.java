package io.parley.engine.security;

import io.parley.BrokerException;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.ObjectKind;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the DDL of certificates does to the key store. */
public record Certificates(Keys keys) {
    /** Makes the certificates that the definitions ask for. Without a key store they stay as requests. */
    public Catalog issueRequested(Catalog catalog, long now) {
        Catalog issued = catalog;
        for (Certificate wanted : requested(catalog)) {
            issued = issued.with(issue(wanted, now));
        }
        return issued;
    }

    /** The same for one. */
    public Certificate issue(Certificate wanted, long now) {
        if (wanted.encoded() != null || !keys.isConfigured()) {
            return wanted;
        }
        SelfSigned made = SelfSigned.issue(Objects.requireNonNull(wanted.request()), Instant.ofEpochMilli(now));
        keys.add(made.certificate(), made.key());
        return wanted.withEncoded(Base64.getEncoder().encodeToString(Credential.encoded(made.certificate())));
    }

    /** Those that have yet to be issued, and can be here. */
    public List<Certificate> requested(Catalog catalog) {
        return keys.isConfigured()
                ? catalog.all(ObjectKind.CERTIFICATE, Certificate.class).stream()
                        .filter(found -> found.encoded() == null)
                        .toList()
                : List.of();
    }

    public boolean hasKey(Certificate certificate) {
        return Credential.of(certificate).filter(keys::hasPrivateKey).isPresent();
    }

    /** Adds a private key from PKCS #12 or PKCS #8, if it is the certificate's. */
    public void importKey(Certificate certificate, byte[] file, @Nullable String password) {
        Credential credential = issued(certificate);
        var key = KeyFormats.read(credential, file, password);
        if (!keys.hasPrivateKey(credential)) {
            keys.add(credential.x509(), key);
        }
    }

    /** The certificate and its private key as PKCS #12. */
    public byte[] exportKey(Certificate certificate, String password) {
        Credential credential = issued(certificate);
        return KeyFormats.write(credential, keys.privateKey(credential), password);
    }

    /** The public part as DER. */
    public byte[] export(Certificate certificate) {
        return Credential.encoded(issued(certificate).x509());
    }

    public void removeKey(Certificate certificate) {
        Credential.of(certificate).ifPresent(keys::remove);
    }

    private static Credential issued(Certificate certificate) {
        return Credential.of(certificate)
                .orElseThrow(
                        () -> new BrokerException(
                                28054,
                                "Certificate '" + certificate.name()
                                        + "' has not been issued, because the broker has no key store; set keyStore and keyStorePassword."));
    }
}
