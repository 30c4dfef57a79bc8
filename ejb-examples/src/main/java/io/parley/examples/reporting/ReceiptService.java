package io.parley.examples.reporting;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.sql.SQLException;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** On the production server: marks the source rows by the replies. The adapter ends each dialog. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "ReceiptQueue"))
@ResourceAdapter("#parley.rar")
public class ReceiptService implements ServiceProgram {
    @Inject
    Tables tables;

    @OnMessage("//reporting/Copied")
    public void copied(CopiedRows receipt) throws SQLException {
        tables.mark(receipt.table(), receipt.ids(), "QUEUED", "SENT");
    }

    @OnMessage("//reporting/Failed")
    public void failed(CopiedRows receipt) throws SQLException {
        tables.mark(receipt.table(), receipt.ids(), "QUEUED", "FAILED");
    }
}
