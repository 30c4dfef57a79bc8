package io.parley.bench.app;

import io.parley.OnMessage;
import io.parley.ServiceProgram;

/** Takes one message at a time. */
public class PlainBean implements ServiceProgram {
    @OnMessage
    public void on(byte[] body) {
        Meter.handle(ApplicationTable.LOCAL, 1);
    }
}
