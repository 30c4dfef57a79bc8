package io.parley.it.packaging;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.engine.testing.SecondResource;
import io.parley.it.app.ServerTransactions;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Replies, and then adds an XA resource or a plain datasource to the transaction. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "TwoPhases"))
@ResourceAdapter("parley.rar")
public class TwoPhases implements ServiceProgram {
    @OnMessage
    public void handle(String kind, Dialog dialog) throws SQLException {
        dialog.send(MessageTypes.DEFAULT, Body.text("committed with " + kind));
        if (kind.equals("XA")) {
            new SecondResource().enlistIn(ServerTransactions.manager());
        } else {
            try (var other = ServerTransactions.<DataSource>lookUp("java:jboss/datasources/ExampleDS")
                    .getConnection()) {
                other.getMetaData();
            }
        }
    }

    @OnFailure
    public void failed(Dialog dialog, Throwable failure) {
        dialog.send(MessageTypes.DEFAULT, Body.text(failure.getMessage()));
    }
}
