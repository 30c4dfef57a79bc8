package io.parley.examples.trigger;

import jakarta.ejb.Singleton;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import javax.sql.DataSource;

/** Creates the tables and both triggers at first use. An application would leave this to its migration tool. */
@Singleton
public class SalesSchema {
    /** The slow work: compares the sale with every pair of past prices. It takes the sale's id and price. */
    static final String SCORE = """
            INSERT INTO sale_score (sale_id, score)
            SELECT %s, COUNT(*) FROM price_history a, price_history b WHERE a.cents + b.cents < 2 * %s""";

    private static final String SEND = """
            INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, message_key, body_text)
            VALUES ('//sales/Till', '//sales/Scoring', '//sales/FollowUp', '//sales/Sold', added.customer, added.id)""";

    private static final int PAST_PRICES = 300;

    @Inject
    DataSource database;

    public void ensure() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            String product = connection.getMetaData().getDatabaseProductName();
            boolean derby = connection.getMetaData().storesUpperCaseIdentifiers();
            try (ResultSet found = connection
                    .getMetaData()
                    .getTables(connection.getCatalog(), null, derby ? "SALE_SCORE" : "sale_score", null)) {
                if (found.next()) {
                    return;
                }
            }
            statement.execute("CREATE TABLE price_history (cents INTEGER NOT NULL)");
            statement.execute("CREATE TABLE sale_score (sale_id VARCHAR(36) PRIMARY KEY, score INTEGER NOT NULL)");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO price_history VALUES (?)")) {
                for (int i = 1; i <= PAST_PRICES; i++) {
                    insert.setInt(1, 10 * i);
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            createSales(
                    statement,
                    product,
                    Mode.SYNCHRONOUS.table(),
                    String.format(Locale.ROOT, SCORE, "added.id", "added.cents"));
            createSales(statement, product, Mode.ASYNCHRONOUS.table(), SEND);
        }
    }

    private static void createSales(Statement statement, String product, String table, String action)
            throws SQLException {
        statement.execute("CREATE TABLE " + table
                + " (id VARCHAR(36) PRIMARY KEY, customer VARCHAR(100) NOT NULL, cents INTEGER NOT NULL)");
        String trigger = "CREATE TRIGGER on_" + table + " AFTER INSERT ON " + table;
        if (product.equals("Apache Derby")) {
            statement.execute(trigger + " REFERENCING NEW AS added FOR EACH ROW " + action);
        } else if (!product.equals("PostgreSQL")) {
            // On MySQL and MariaDB the broker's schema is a prefix.
            statement.execute(trigger + " FOR EACH ROW "
                    + action.replace("added.", "NEW.").replace("parley.", "parley_"));
        } else {
            statement.execute("CREATE FUNCTION on_" + table + "() RETURNS trigger LANGUAGE plpgsql AS $$"
                    + " DECLARE added ALIAS FOR NEW; BEGIN " + action + "; RETURN NULL; END $$");
            statement.execute(trigger + " FOR EACH ROW EXECUTE FUNCTION on_" + table + "()");
        }
    }
}
