package io.parley.engine.transport.link;

import io.parley.BrokerException;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Reason;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.security.Credential;
import io.parley.engine.security.Grants;
import io.parley.engine.security.Security;
import io.parley.engine.security.SecurityAudit;
import java.security.cert.X509Certificate;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may be at the other end of a connection, by the definitions as they are now.
 *
 * @param closed why this broker talks to no other at present, if that is so
 */
public record LoginCheck(
        Supplier<Catalog> catalog, Supplier<Optional<Reason>> closed, Security security, BrokerClock clock) {

    Endpoint endpoint() {
        return catalog.get().all(ObjectKind.ENDPOINT, Endpoint.class).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.login(9666, "The broker has no endpoint."));
    }

    SSLEngine tls(boolean accepted, Consumer<X509Certificate> seen) {
        Endpoint endpoint = endpoint();
        Credential own = Optional.ofNullable(endpoint.certificate())
                .flatMap(security.principals(catalog.get())::named)
                .orElseThrow(
                        () -> Refusal.login(
                                9751,
                                "Endpoint '" + endpoint.name()
                                        + "' has no certificate that has been issued; set keyStore, and give it AUTHENTICATION = CERTIFICATE."));
        try {
            return Tls.engine(accepted, own.x509(), security.keys().privateKey(own), peer -> {
                authenticate(peer);
                seen.accept(peer);
            });
        } catch (BrokerException e) {
            throw new Refusal(SecurityAudit.Kind.LOGIN_REFUSED, Reason.of(e));
        }
    }

    /**
     * Returns the names as whom a peer acts, or throws a {@link Refusal}.
     *
     * @param peer null on a connection in plain text
     */
    Set<String> admit(@Nullable X509Certificate peer) {
        Catalog now = catalog.get();
        Endpoint endpoint = endpoint();
        if (peer == null && endpoint.encryption() != Endpoint.Encryption.DISABLED) {
            throw Refusal.login(9751, "Endpoint '" + endpoint.name() + "' does not take plain text.");
        }
        Credential credential = peer == null ? null : authenticate(peer);
        Set<String> names =
                credential == null ? Set.of() : security.principals(now).namesOf(credential);
        if (!security.grants(now).allow(Grants.anyOf(names), "CONNECT", endpoint.key(), endpoint.owner())) {
            throw Refusal.login(
                    28034,
                    credential == null
                            ? "A peer in plain text is not authenticated, and public lacks CONNECT on endpoint '"
                                    + endpoint.name() + "'; grant it, or use TLS."
                            : "The holder of certificate '" + credential.name() + "' lacks CONNECT on endpoint '"
                                    + endpoint.name() + "'; grant it to the certificate's user or login.");
        }
        Optional<Reason> reason = closed.get();
        if (reason.isPresent()) {
            throw new Refusal(SecurityAudit.Kind.LOGIN_REFUSED, reason.get());
        }
        return names;
    }

    private Credential authenticate(X509Certificate peer) {
        String fingerprint = Credential.fingerprint(peer);
        Credential credential = security.principals(catalog.get())
                .withFingerprint(fingerprint)
                .orElseThrow(() -> Refusal.login(
                        9751,
                        "The peer's certificate (SHA-256 " + fingerprint
                                + ") is not among the definitions; import it with CREATE CERTIFICATE."));
        Optional<Reason> invalid = credential.invalidAt(clock.millis());
        if (invalid.isPresent()) {
            throw new Refusal(SecurityAudit.Kind.LOGIN_REFUSED, invalid.get());
        }
        return credential;
    }
}
