package io.parley.it.cluster;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.OnTimer;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.time.Duration;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Notes which server did what. The test can hold its handlers up, by a lock in the database. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "Work"),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "2")
        })
@ResourceAdapter("parley.rar")
public class ClusterWorker implements ServiceProgram {
    @Resource(lookup = "java:/jdbc/parley")
    DataSource dataSource;

    @OnMessage
    public void work(String text, Dialog dialog) {
        Ledger.write(text, System.getProperty("jboss.node.name"));
        Ledger.query("SELECT id FROM barrier" + (Ledger.isMysql() ? " LOCK IN SHARE MODE" : " FOR SHARE"));
        if (text.startsWith("alarm")) {
            dialog.setTimer(Duration.ofSeconds(2));
        }
    }

    @OnTimer
    public void ring(Dialog dialog) {
        Ledger.write("timer " + dialog.handle(), System.getProperty("jboss.node.name"));
    }
}
