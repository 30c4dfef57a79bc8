package io.parley.bench;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.QueueReader;
import io.parley.bench.app.Meter;
import io.parley.bench.app.Subject;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.Unchecked;
import io.parley.it.harness.Apps;
import io.parley.spring.ParleyAutoConfiguration;
import io.parley.spring.QueueReaders;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.JdbcTemplateAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** The scenario {@code drain} in Spring Boot, with the starter's defaults and a database of its own. It runs in this JVM. */
final class SpringDrain implements AutoCloseable {
    static final String SUBJECT = "spring";

    private final TestDatabase database;
    private final ConfigurableApplicationContext context;
    private final Map<Integer, List<Dialog>> lanes = new HashMap<>();

    @ImportAutoConfiguration({
        DataSourceAutoConfiguration.class,
        DataSourceTransactionManagerAutoConfiguration.class,
        JdbcTemplateAutoConfiguration.class,
        ParleyAutoConfiguration.class
    })
    static class Application {}

    /** Inserts one row for each message. */
    @QueueReader(value = "by1", maxReaders = 1)
    public static class OneReader {
        @Autowired
        JdbcTemplate db;

        @OnMessage
        public void on(byte[] body) {
            Meter.current().count(1);
            db.update("INSERT INTO bench_row VALUES (?, ?)", System.nanoTime(), "one row for one message");
        }
    }

    @QueueReader(value = "by8", maxReaders = 8)
    public static class EightReaders extends OneReader {}

    SpringDrain(DatabaseKind kind) {
        database = kind.newDatabase();
        database.execute("CREATE TABLE bench_row (taken BIGINT, note VARCHAR(40))");
        context = new SpringApplicationBuilder(Application.class, OneReader.class, EightReaders.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties(
                        "spring.datasource.url=" + database.url(),
                        "spring.datasource.hikari.maximum-pool-size=40",
                        "spring.datasource.hikari.transaction-isolation=TRANSACTION_READ_COMMITTED",
                        "parley.start-readers=false")
                .run();
        BrokerConnection connection =
                context.getBean(BrokerConnectionFactory.class).createConnection();
        for (int threads : List.of(1, 8)) {
            String queue = "by" + threads;
            connection.admin().apply(Apps.service(queue));
            lanes.put(
                    threads,
                    Stream.generate(() -> connection.newDialog(queue, queue).begin())
                            .limit(Rounds.LANES)
                            .toList());
        }
    }

    /** Messages per second, over about this many. */
    double drain(int threads, int count) {
        int perLane = count / Rounds.LANES + 1;
        var message = Message.of(MessageTypes.DEFAULT, Body.bytes(Subject.BODY));
        lanes.get(threads).forEach(lane -> lane.sendAll(Collections.nCopies(perLane, message)));
        Meter meter = Meter.expect((long) perLane * Rounds.LANES);
        QueueReaders readers = context.getBean(QueueReaders.class);

        readers.start();
        double rate = Unchecked.call(meter::awaitRate);
        readers.stop();

        long rows = database.number("SELECT COUNT(*) FROM bench_row");
        if (rows != (long) perLane * Rounds.LANES) {
            throw new IllegalStateException(
                    "The table has " + rows + " rows, for " + perLane + " messages in each lane");
        }
        database.execute("TRUNCATE bench_row");
        return rate;
    }

    @Override
    public void close() {
        try (database) {
            context.close();
        }
    }
}
