package io.parley.bench.app;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import java.util.List;

/** Takes a batch. */
public class BatchBean implements ServiceProgram {
    @OnMessage
    public void on(List<byte[]> bodies) {
        Meter.handle(ApplicationTable.LOCAL, bodies.size());
    }
}
