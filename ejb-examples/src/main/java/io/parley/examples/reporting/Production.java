package io.parley.examples.reporting;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Takes orders, and sends what is new to the reporting server. Neither waits for that server. */
@ApplicationScoped
@Transactional(rollbackOn = SQLException.class)
public class Production {
    private static final int BATCH_ROWS = 2_500;

    @Inject
    BrokerConnectionFactory broker;

    @Inject
    Tables tables;

    /** Saves made-up orders: a sale and a payment for each, and a customer for every other one. */
    public void takeOrders(int count, long cents) throws SQLException {
        insert(Table.CUSTOMER, count / 2, cents);
        insert(Table.SALE, count, cents);
        insert(Table.PAYMENT, count, cents);
    }

    private void insert(Table table, int count, long cents) throws SQLException {
        long first = tables.takeIds(count);
        tables.write(
                table.sql("INSERT INTO {source} (id, {text}, {amount}) VALUES (?, ?, ?)"),
                IntStream.range(0, count)
                        .mapToObj(number -> List.of(first + number, table + " " + number, cents + number)));
    }

    /** Sends one batch, on a dialog of its own so that batches are copied in parallel. Returns its last id, if any. */
    public OptionalLong sendBatch(Table table, long after) throws SQLException {
        var batch = new Batch(tables.unsent(table, after, BATCH_ROWS));
        if (!batch.rows().isEmpty()) {
            tables.mark(table, batch.ids(), "NEW", "QUEUED");
            try (BrokerConnection connection = broker.createConnection()) {
                connection
                        .newDialog("//reporting/Source", "//reporting/Warehouse")
                        .contract("//reporting/Copy")
                        .begin()
                        .send(table.messageType(), Body.json(batch));
            }
        }
        return batch.rows().stream().mapToLong(Batch.Line::id).max();
    }
}
