package io.parley.examples.reporting;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.derby.jdbc.EmbeddedDataSource;
import org.junit.jupiter.api.Test;

class ProductionTest {
    private static final int ROUNDS = 20;
    private static final int ORDERS = 500;

    @Test
    void ordersAreTakenOnDerbyWhileAnotherThreadReadsItsDictionary() throws Exception {
        System.setProperty("derby.stream.error.file", "target/derby.log");
        var derby = new EmbeddedDataSource();
        derby.setDatabaseName("memory:production");
        derby.setCreateDatabase("create");
        var production = new Production();
        production.tables = new Tables();
        production.tables.dataSource = derby;
        production.tables.create();
        var taking = new AtomicBoolean(true);
        var compiling = new FutureTask<>(() -> {
            try (Connection db = derby.getConnection()) {
                for (int cents = 0; taking.get(); cents++) {
                    db.prepareStatement("INSERT INTO source_sale (price_cents) VALUES (" + cents + ")")
                            .close();
                }
            }
            return true;
        });
        new Thread(compiling).start();

        try {
            for (int round = 0; round < ROUNDS; round++) {
                production.takeOrders(ORDERS, 100);
            }
        } finally {
            taking.set(false);
        }

        compiling.get();
        assertThat(production.tables.unsent(Table.SALE, 0, 2 * ROUNDS * ORDERS)).hasSize(ROUNDS * ORDERS);
    }
}
