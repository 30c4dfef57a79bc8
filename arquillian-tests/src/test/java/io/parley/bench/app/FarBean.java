package io.parley.bench.app;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import java.util.List;

/** Takes a batch, in the second broker. */
public class FarBean implements ServiceProgram {
    @OnMessage
    public void on(List<byte[]> bodies) {
        Meter.handle(TwoBrokers.FAR_ROWS, bodies.size());
    }
}
