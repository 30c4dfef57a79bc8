package io.parley.connector.broker;

import io.parley.BrokerException;

/** An application's scripts could not be applied, so it must not use the broker yet. */
public final class DefinitionsNotApplied extends BrokerException {
    private static final long serialVersionUID = 1L;

    public DefinitionsNotApplied(String application, RuntimeException cause) {
        super("The definitions of " + application + " have not been applied. " + cause.getMessage(), cause);
    }
}
