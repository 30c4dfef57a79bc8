package io.parley.engine.runner.query;

import io.parley.BrokerException;

/** The script asks for T-SQL that Parley does not run. No CATCH block hides this. */
public final class UncatchableException extends BrokerException {
    private static final long serialVersionUID = 1L;

    public UncatchableException(String message) {
        super(message);
    }

    public UncatchableException(int number, String message) {
        super(number, message);
    }
}
