package io.parley.spring;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.MessageTypes;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.spring.shop.ShopApplication;
import io.parley.spring.shop.ShopNote;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** A running application, and what tests do in it. */
final class Shop implements AutoCloseable {
    /** A database, and how the application reaches it. */
    record Setup(DatabaseKind kind, boolean jpa) {
        /** Hibernate 7 has no dialect for Derby. */
        static Stream<Setup> all() {
            return DatabaseKind.tested().stream()
                    .filter(DatabaseKind::isAvailable)
                    .flatMap(kind -> Stream.of(new Setup(kind, false), new Setup(kind, true)))
                    .filter(setup -> !setup.jpa || setup.kind != DatabaseKind.DERBY);
        }
    }

    private static final String WITHOUT_JPA = "spring.autoconfigure.exclude="
            + "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration,"
            + "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration";

    private static final Map<String, Object> DERBY = Map.of(
            "spring.datasource.driver-class-name",
            "org.apache.derby.jdbc.EmbeddedDriver",
            "spring.datasource.username",
            "app");

    final TestDatabase database;
    final ConfigurableApplicationContext context;
    final BrokerConnection broker;
    private final boolean jpa;

    Shop(Setup setup, List<Class<?>> beans, String... properties) {
        jpa = setup.jpa;
        database = setup.kind.newDatabase();
        database.execute("CREATE TABLE note (words VARCHAR(20) PRIMARY KEY)");
        context = application(database.url(), jpa, beans, properties).run();
        broker = context.getBean(BrokerConnectionFactory.class).createConnection();
    }

    static SpringApplicationBuilder application(String url, boolean jpa, List<Class<?>> beans, String... properties) {
        return new SpringApplicationBuilder(ShopApplication.class)
                .sources(beans.toArray(Class<?>[]::new))
                .bannerMode(Banner.Mode.OFF)
                .properties(
                        "spring.datasource.url=" + url,
                        "shop.queue=Work",
                        "logging.level.root=warn",
                        "spring.data.jpa.repositories.enabled=false")
                .properties(url.startsWith("jdbc:derby:") ? DERBY : Map.of())
                // JPA applications often set their pool so.
                .properties(jpa ? "spring.datasource.hikari.auto-commit=false" : WITHOUT_JPA)
                .properties(properties);
    }

    TransactionTemplate transaction(int propagation) {
        var template = new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
        template.setPropagationBehavior(propagation);
        return template;
    }

    void in(int propagation, Runnable work) {
        transaction(propagation).executeWithoutResult(status -> work.run());
    }

    void commit(Runnable work) {
        in(TransactionDefinition.PROPAGATION_REQUIRED, work);
    }

    JdbcTemplate jdbc() {
        return context.getBean(JdbcTemplate.class);
    }

    EntityManager entities() {
        return SharedEntityManagerCreator.createSharedEntityManager(context.getBean(EntityManagerFactory.class));
    }

    /** With JPA the row is written only at the flush. */
    void write(String words) {
        if (jpa) {
            entities().persist(new ShopNote(words));
        } else {
            jdbc().update("INSERT INTO note VALUES (?)", words);
        }
    }

    void send(String words) {
        broker.newDialog("Shop", "Shop").begin().send(MessageTypes.DEFAULT, Body.text(words));
    }

    void writeAndSend(String words) {
        write(words);
        send(words);
    }

    List<String> notes() {
        return database.column("SELECT words FROM note ORDER BY words");
    }

    List<String> sent() {
        return broker.queue("Outgoing").peek(100).stream()
                .map(message -> message.body().asText())
                .sorted()
                .toList();
    }

    /** Leaves no note and no message. */
    void empty() {
        database.execute("DELETE FROM note");
        TransactionTemplate receiving = transaction(TransactionDefinition.PROPAGATION_REQUIRED);
        receiving.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
        while (!sent().isEmpty()) {
            receiving.execute(status -> broker.queue("Outgoing").receive(100));
        }
    }

    @Override
    public void close() {
        try (database) {
            context.close();
        }
    }
}
