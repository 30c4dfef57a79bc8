package io.parley.it.monitoring;

import io.opentelemetry.api.trace.Span;
import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.TextDialogs;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Answers with the trace that it finds itself in. It allows more readers than the pool has connections. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "Traced"),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "45")
        })
@ResourceAdapter("parley.rar")
public class Traced implements ServiceProgram {
    @OnMessage
    public void handle(Dialog dialog) {
        TextDialogs.say(dialog, Span.current().getSpanContext().getTraceId());
    }
}
