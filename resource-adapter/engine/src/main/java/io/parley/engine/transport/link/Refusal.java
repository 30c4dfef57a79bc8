package io.parley.engine.transport.link;

import io.parley.engine.model.Reason;
import io.parley.engine.security.SecurityAudit;

/** Ends a connection, for a reason that is audited. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final SecurityAudit.Kind kind;
    private final int number;

    Refusal(SecurityAudit.Kind kind, Reason reason) {
        super(reason.text(), null, false, false);
        this.kind = kind;
        this.number = reason.number();
    }

    static Refusal corrupt(String text) {
        return new Refusal(SecurityAudit.Kind.CORRUPT_FRAME, new Reason(9754, text));
    }

    static Refusal login(int number, String text) {
        return new Refusal(SecurityAudit.Kind.LOGIN_REFUSED, new Reason(number, text));
    }

    SecurityAudit.Kind kind() {
        return kind;
    }

    Reason reason() {
        return new Reason(number, String.valueOf(getMessage()));
    }
}
