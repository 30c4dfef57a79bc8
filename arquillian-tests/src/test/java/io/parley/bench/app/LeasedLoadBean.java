package io.parley.bench.app;

import io.parley.Leased;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.ServiceProgram;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;

/** Takes one message at a time under a lease. The call itself takes no time, so that only the broker's part shows. */
public class LeasedLoadBean implements ServiceProgram {
    @OnMessage
    @Leased
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public void call(byte[] body) {}

    @OnResult
    public void record() {
        Meter.handle(ApplicationTable.LOCAL, 1);
    }
}
