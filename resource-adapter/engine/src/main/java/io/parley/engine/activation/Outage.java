package io.parley.engine.activation;

import io.parley.BrokerException;

/** Stops a reader whose delivery met an outage. It is logged, so it leaves out the failure's text, which may quote a body. */
final class Outage extends BrokerException {
    private static final long serialVersionUID = 1L;

    Outage(RollbackCause rollbackCause) {
        super(rollbackCause.text().summary());
    }
}
