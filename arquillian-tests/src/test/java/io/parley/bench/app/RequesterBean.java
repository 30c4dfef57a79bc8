package io.parley.bench.app;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;

/** Takes the answer, and ends the other side. */
public class RequesterBean implements ServiceProgram {
    @OnMessage
    public void on(byte[] body, Dialog dialog) {
        Meter.handle(ApplicationTable.LOCAL, 1);
        dialog.end();
    }
}
