package io.parley.examples.trigger;

import io.parley.OnMessage;
import io.parley.ServiceProgram;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Locale;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Does what the synchronous trigger does, after the sale has committed. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "ScoringQueue"))
@ResourceAdapter("#parley.rar")
public class ScoringService implements ServiceProgram {
    private static final String SCORE = String.format(
            Locale.ROOT, SalesSchema.SCORE, "CAST(? AS CHAR(36))", "(SELECT cents FROM sale_async WHERE id = ?)");

    @Inject
    DataSource database;

    @OnMessage("//sales/Sold")
    public void score(String saleId) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement score = connection.prepareStatement(SCORE)) {
            score.setString(1, saleId);
            score.setString(2, saleId);
            score.executeUpdate();
        }
    }
}
