package io.parley.it.failures;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import io.parley.it.app.ServerTransactions;
import io.parley.it.app.TextDialogs;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "Slow"),
            @ActivationConfigProperty(propertyName = "transactionTimeout", propertyValue = "3")
        })
@ResourceAdapter("parley.rar")
public class Slow implements ServiceProgram {
    private static final Set<String> FAILED_ONCE = ConcurrentHashMap.newKeySet();

    @OnMessage
    public void handle(String how, Dialog dialog) throws SystemException {
        Ledger.write(how, "handled");
        TextDialogs.say(dialog, "done");
        if (FAILED_ONCE.add(how)) {
            Transaction transaction = ServerTransactions.manager().getTransaction();
            eventually(() -> assertThat(transaction.getStatus()).isEqualTo(Status.STATUS_ROLLEDBACK));
        }
    }
}
