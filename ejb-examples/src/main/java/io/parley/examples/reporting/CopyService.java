package io.parley.examples.reporting;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.PermanentFailure;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** On the reporting server: stores each batch and answers it, in one transaction. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "CopyQueue"))
@ResourceAdapter("#parley.rar")
public class CopyService implements ServiceProgram {
    private static final String BROKEN_CONSTRAINT = "23";

    @Inject
    Tables tables;

    @OnMessage({"//reporting/Customers", "//reporting/Sales", "//reporting/Payments"})
    public void copy(Batch batch, ReceivedMessage message, Dialog dialog) throws SQLException {
        Table table = Table.of(message.type());
        try {
            tables.write(
                    table.sql("INSERT INTO {copy} VALUES (?, ?, ?)"),
                    batch.rows().stream().map(row -> List.of(row.id(), row.text(), row.cents())));
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith(BROKEN_CONSTRAINT)) {
                throw new PermanentFailure("A row of " + table + " breaks a constraint of the copy", e);
            }
            throw e;
        }
        dialog.send("//reporting/Copied", Body.json(new CopiedRows(table, batch.ids())));
        dialog.end();
    }

    /** The batch has been rolled back for good, so production is told. */
    @OnFailure
    public void refuse(Batch batch, ReceivedMessage message, Dialog dialog) {
        dialog.send("//reporting/Failed", Body.json(new CopiedRows(Table.of(message.type()), batch.ids())));
        dialog.end();
    }
}
