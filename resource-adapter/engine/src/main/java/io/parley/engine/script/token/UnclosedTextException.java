package io.parley.engine.script.token;

import io.parley.BrokerException;
import io.parley.engine.script.finding.ScriptPosition;

/** The text ends inside a string, a name or a comment. */
public final class UnclosedTextException extends BrokerException {
    private static final long serialVersionUID = 1L;

    public final transient ScriptPosition at;

    UnclosedTextException(ScriptPosition at, int number, String message) {
        super(number, message);
        this.at = at;
    }
}
