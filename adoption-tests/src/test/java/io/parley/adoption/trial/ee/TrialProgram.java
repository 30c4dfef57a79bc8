package io.parley.adoption.trial.ee;

import io.parley.BrokerConnectionFactory;
import io.parley.Dialog;
import io.parley.Leased;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.ReceivedMessage;
import io.parley.adoption.trial.Trial;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.Statement;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** What the two message-driven beans share. */
public abstract class TrialProgram {
    @Inject
    BrokerConnectionFactory broker;

    @Inject
    OwnTransaction apart;

    @OnMessage
    public void obey(String command, Dialog dialog) throws Exception {
        trial().obey(command, dialog);
        if (command.startsWith("straddle")) {
            var other = (DataSource) InitialContext.doLookup("java:app/jdbc/other");
            try (Connection connection = other.getConnection();
                    Statement insert = connection.createStatement()) {
                insert.execute("INSERT INTO trial (note, seen) VALUES ('straddled', 0)");
            }
        }
    }

    @OnMessage("Errand")
    @Leased(seconds = 5)
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public String runErrand(String note, ReceivedMessage message) throws Exception {
        return trial().runErrand(note, message);
    }

    @OnResult("Errand")
    public void report(String result, Dialog dialog) throws Exception {
        trial().report(result, dialog);
    }

    private Trial trial() throws NamingException {
        var shop = (DataSource) InitialContext.doLookup("jdbc/parley");
        return new Trial(broker, shop::getConnection, apart::run);
    }
}
