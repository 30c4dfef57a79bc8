package io.parley.it.jta;

import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import io.parley.it.app.TextDialogs;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Takes "topic/entry", and answers with the entry. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "JtaServer"))
@ResourceAdapter("parley.rar")
public class Recorder implements ServiceProgram {
    static final Set<String> MISBEHAVED = ConcurrentHashMap.newKeySet();
    static final String TOUCH_NOTE = "UPDATE note SET id = id WHERE id = ?";

    @OnMessage
    public void handle(String text, Dialog dialog) throws Exception {
        String[] parts = text.split("/");
        if (parts[1].equals("swallow") && MISBEHAVED.add(text)) {
            if (Ledger.isPostgres()) {
                Ledger.query("SET LOCAL lock_timeout = '100ms'");
            }
            // On MySQL only a deadlock undoes a transaction unasked, and it does so just like this.
            catchThrowable(() -> {
                if (Ledger.isMysql()) {
                    Ledger.query("ROLLBACK");
                } else {
                    Ledger.query(TOUCH_NOTE, parts[0]);
                }
            });
            MISBEHAVED.add(parts[0]);
            // Derby has rolled back, and this goes into a new transaction that no longer has the receive.
            catchThrowable(() -> Ledger.write(parts[0], "without its message"));
            return;
        }
        Ledger.write(parts[0], parts[1]);
        TextDialogs.say(dialog, parts[1]);
        if (parts[1].equals("lose the commit")) {
            LostCommit.arm();
        }
    }
}
