package io.parley.engine.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerConnection;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.SharedDatabase;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import org.junit.jupiter.api.Test;

/** Change data capture publishes all tables unless it is told otherwise, the broker's too. */
class PublicationTest {
    @Test
    void everyTableCanBePublished() {
        try (TestDatabase database = DatabaseKind.POSTGRESQL.newDatabase()) {
            database.execute("CREATE PUBLICATION everything FOR ALL TABLES");
            SharedDatabase.install(database);

            assertThat(database.column("""
                    SELECT relname FROM pg_class t
                    WHERE relnamespace = 'parley'::regnamespace AND relkind = 'r' AND relnatts > 0 AND relreplident <> 'f'
                      AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = t.oid AND indisprimary)""")).isEmpty();
            try (var platform = new TestPlatform(database);
                    Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
                BrokerConnection broker = engine.createConnection();
                Conformance.send(
                        broker.newDialog("Client", "Server").contract("Talk").begin(), "a");

                assertThat(platform.inTransaction(
                                () -> broker.queue(Conformance.SERVER).receive(1)))
                        .extracting(Conformance::label)
                        .containsExactly("a");
            }
        }
    }
}
