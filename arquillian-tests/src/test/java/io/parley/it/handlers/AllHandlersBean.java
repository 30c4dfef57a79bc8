package io.parley.it.handlers;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerError;
import io.parley.Dialog;
import io.parley.OnEnd;
import io.parley.OnError;
import io.parley.OnMessage;
import io.parley.OnTimer;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.time.Duration;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "Depot"),
            @ActivationConfigProperty(propertyName = "batchSize", propertyValue = "3")
        })
@ResourceAdapter("parley.rar")
public class AllHandlersBean implements ServiceProgram {
    @OnMessage("Parcel")
    public void weigh(Dialog dialog, HandlersIT.Parcel parcel) {
        dialog.send("Receipt", Body.text(parcel.grams + " g"));
    }

    @OnMessage("Label")
    public void address(HandlersIT.Label label, ReceivedMessage message, BrokerConnection connection) {
        connection
                .dialog(message.conversationHandle())
                .send(
                        "Receipt",
                        Body.text(label.street() + ", " + message.headers().get("town")));
    }

    @OnMessage("Scan")
    public void scan(List<String> codes) {
        Ledger.write("scans", String.join("", codes));
    }

    @OnMessage
    public void remind(Dialog dialog) {
        dialog.setTimer(Duration.ofSeconds(1));
    }

    @OnTimer
    public void ring(Dialog dialog) {
        dialog.send("Receipt", Body.text("ring"));
    }

    @OnEnd
    public void ended(Dialog dialog) {
        Ledger.write(dialog.conversationId().toString(), "ended");
    }

    @OnError
    public void failed(BrokerError error, Dialog dialog) {
        Ledger.write(dialog.conversationId().toString(), error.code() + " " + error.description());
    }
}
