package io.parley.adoption.trial.ee;

import io.parley.BrokerConnectionFactory;
import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.adoption.trial.Trial;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.Statement;
import javax.naming.InitialContext;
import javax.sql.DataSource;

/** What the two message-driven beans share. */
public abstract class TrialProgram {
    @Inject
    BrokerConnectionFactory broker;

    @Inject
    Apart apart;

    @OnMessage
    public void obey(String command, Dialog dialog) throws Exception {
        var shop = (DataSource) InitialContext.doLookup("jdbc/parley");
        new Trial(broker, shop::getConnection, apart::run).obey(command, dialog);
        if (command.startsWith("straddle")) {
            var other = (DataSource) InitialContext.doLookup("java:app/jdbc/other");
            try (Connection connection = other.getConnection();
                    Statement insert = connection.createStatement()) {
                insert.execute("INSERT INTO trial (note, seen) VALUES ('straddled', 0)");
            }
        }
    }
}
