package io.parley.it.commit;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.engine.testing.SecondResource;
import io.parley.it.app.Ledger;
import io.parley.it.app.ServerTransactions;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Uses a second plain datasource, the one that WildFly comes with, or an XA resource. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Straddler"))
@ResourceAdapter("parley.rar")
public class SecondResourceBean implements ServiceProgram {
    static void useTheOtherDatasource() throws SQLException {
        ServerTransactions.<DataSource>lookUp("java:jboss/datasources/ExampleDS")
                .getConnection()
                .close();
    }

    @OnMessage
    public void handle(String text) throws SQLException {
        Ledger.write(text, "handled");
        if (text.equals("XA")) {
            new SecondResource().enlistIn(ServerTransactions.manager());
        } else {
            useTheOtherDatasource();
        }
    }
}
