package io.parley.slice;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.testing.ParleyTest;
import io.parley.testing.TestBroker;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;

@ParleyTest
class SliceTest {
    @Autowired
    TestBroker broker;

    @Autowired
    JdbcTemplate db;

    /** Twice, since each test must find the database empty. */
    @RepeatedTest(2)
    void nothingHappensUntilTheTestSaysSo() {
        broker.createConnection()
                .newDialog("Packing", "Packing")
                .begin()
                .send(Message.of(MessageTypes.DEFAULT, Body.text("teapot")).withDelay(Duration.ofDays(1)));

        broker.deliver();
        broker.advance(Duration.ofDays(1));
        assertThat(parcels()).isEmpty();

        broker.deliver();
        assertThat(parcels()).containsExactly("teapot");
        assertThat(broker.failures()).isEmpty();
    }

    private List<String> parcels() {
        return db.queryForList("SELECT label FROM parcel", String.class);
    }
}
