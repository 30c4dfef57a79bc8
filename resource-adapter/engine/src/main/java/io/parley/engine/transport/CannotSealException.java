package io.parley.engine.transport;

import io.parley.BrokerException;
import io.parley.engine.model.Reason;
import java.util.function.Supplier;

/** A dialog's messages must wait, because they cannot be sealed. */
final class CannotSealException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final BrokerException cause;

    private CannotSealException(BrokerException cause) {
        super(cause.getMessage(), cause, false, false);
        this.cause = cause;
    }

    /** Runs a step that touches no table, so that its failure is not taken for the database's. */
    static <T> T unless(Supplier<T> step) {
        try {
            return step.get();
        } catch (BrokerException e) {
            throw new CannotSealException(e);
        }
    }

    Reason reason() {
        return Reason.of(cause);
    }
}
