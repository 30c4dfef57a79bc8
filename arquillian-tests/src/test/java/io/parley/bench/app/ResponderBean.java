package io.parley.bench.app;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ServiceProgram;

/** Answers a request, and ends its side. */
public class ResponderBean implements ServiceProgram {
    @OnMessage
    public void on(byte[] body, Dialog dialog) {
        ApplicationTable.LOCAL.insert(1);
        dialog.send(MessageTypes.DEFAULT, Body.bytes(body));
        dialog.end();
    }
}
