package io.parley.bench;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.bench.app.Meter;
import io.parley.bench.app.Subject;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import io.parley.it.harness.Apps;
import io.parley.standalone.StandaloneBroker;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Three engines that share a queue on PostgreSQL, against one engine with as many readers. They run in this JVM. */
final class ThreeServers {
    static final String SCENARIO = "three-servers";
    static final String ONE_ENGINE = "one-engine";

    private static final String QUEUE = "shared";
    private static final int READERS = 6;
    private static final int PER_LANE = 24;
    private static final int MESSAGES = Rounds.LANES * PER_LANE;

    private final TestDatabase database;
    private final List<StandaloneBroker> brokers;
    private final List<Dialog> lanes;

    private ThreeServers(TestDatabase database, List<StandaloneBroker> brokers, BrokerConnection connection) {
        this.database = database;
        this.brokers = brokers;
        database.execute("CREATE TABLE bench_row (taken BIGINT, note VARCHAR(40))");
        connection.admin().apply(Apps.service(QUEUE));
        this.lanes = Stream.generate(() -> connection.newDialog(QUEUE, QUEUE).begin())
                .limit(Rounds.LANES)
                .toList();
    }

    static void run(BenchPlan plan, Results results) throws InterruptedException {
        if (!plan.wants(SCENARIO) || !plan.databases().contains("postgres")) {
            return;
        }
        System.out.println("postgres: " + SCENARIO);
        try (TestDatabase database = PostgresCluster.get().newDatabase();
                var first = StandaloneBroker.builder(database.url()).start();
                var second = StandaloneBroker.builder(database.url()).start();
                var third = StandaloneBroker.builder(database.url()).start();
                BrokerConnection connection = first.createConnection()) {
            var servers = new ThreeServers(database, List.of(first, second, third), connection);
            for (int round = -plan.warmUps(); round < plan.rounds(); round++) {
                Results kept = round < 0 ? new Results() : results;
                kept.add(new Results.Key(SCENARIO, "postgres", READERS, ONE_ENGINE, Results.RATE), servers.drain(1));
                kept.add(new Results.Key(SCENARIO, "postgres", READERS, "parley", Results.RATE), servers.drain(3));
            }
        }
    }

    private double drain(int engines) throws InterruptedException {
        var message = Message.of(MessageTypes.DEFAULT, Body.bytes(Subject.BODY));
        lanes.forEach(lane -> lane.sendAll(Collections.nCopies(PER_LANE, message)));
        Meter meter = Meter.expect(MESSAGES);
        List<StandaloneBroker.Activation> reading = brokers.stream()
                .limit(engines)
                .map(broker -> broker.activate(QUEUE, new Inserter(broker), READERS / engines))
                .toList();
        double rate = meter.awaitRate();
        reading.forEach(StandaloneBroker.Activation::close);
        long rows = database.number("SELECT COUNT(*) FROM bench_row");
        if (rows != MESSAGES) {
            throw new IllegalStateException("The table has " + rows + " rows, and should have " + MESSAGES);
        }
        database.execute("TRUNCATE bench_row");
        return rate;
    }

    /** Inserts one row for each message. */
    public record Inserter(StandaloneBroker broker) implements ServiceProgram {
        @OnMessage
        public void on(byte[] body) throws SQLException {
            Meter.current().count(1);
            try (Connection connection = broker.dataSource().getConnection();
                    PreparedStatement insert = connection.prepareStatement("INSERT INTO bench_row VALUES (?, ?)")) {
                insert.setLong(1, System.nanoTime());
                insert.setString(2, "one row for one message");
                insert.executeUpdate();
            }
        }
    }
}
