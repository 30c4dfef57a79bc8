package io.parley.testing;

import io.parley.QueueReader;
import io.parley.engine.host.Workers;
import io.parley.engine.model.EngineSettings;
import io.parley.spring.EngineTuning;
import io.parley.spring.QueueReaders;
import io.parley.spring.SpringBroker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.TypeExcludeFilter;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;

/** Sets up the context of a {@link ParleyTest}. */
record ParleySlice(String server) implements ContextCustomizer {
    /** Spring asks it about every test class. */
    static final class Factory implements ContextCustomizerFactory {
        @Override
        public @Nullable ContextCustomizer createContextCustomizer(
                Class<?> test, List<ContextConfigurationAttributes> attributes) {
            ParleyTest slice = TestContextAnnotationUtils.findMergedAnnotation(test, ParleyTest.class);
            return slice == null ? null : new ParleySlice(slice.server());
        }
    }

    @Override
    public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration configuration) {
        var beans = (DefaultListableBeanFactory) context.getBeanFactory();
        EmptyDatabase database = server.isEmpty()
                ? MemoryDatabase.take()
                : new ServerDatabase(context.getEnvironment().resolveRequiredPlaceholders(server));
        database.markChanged();
        // The first to be registered is the last to be destroyed.
        beans.registerDisposableBean("parleyTestDatabase", database::close);
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("parleyTest", settings(database)));
        context.addBeanFactoryPostProcessor(defined -> replaceDataSources(beans, database.url()));
        beans.registerSingleton("parleyTestFilter", new OnlyQueueReaders());

        var byHand = new ByHand();
        beans.registerSingleton("parleyTestTuning", byHand);
        var broker = new RootBeanDefinition(TestBroker.class, () -> byHand.broker(beans.getBean(SpringBroker.class)));
        broker.setPrimary(true);
        beans.registerBeanDefinition("testBroker", broker);
        beans.registerBeanDefinition(
                "parleyTestReaders",
                new RootBeanDefinition(
                        SmartInitializingSingleton.class,
                        () -> () -> beans.getBean(QueueReaders.class)
                                .find()
                                .forEach(found -> byHand.run().register(found.settings(), found.program()))));
    }

    /** Flyway and Liquibase can have connections of their own, which must not lead to the application's database. */
    private Map<String, Object> settings(EmptyDatabase database) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "spring.jpa.hibernate.ddl-auto", "update",
                "spring.sql.init.mode", "always",
                "spring.main.web-application-type", "none",
                "parley.schema", "parley",
                "parley.migrate", "true",
                "parley.start-readers", "false"));
        for (String prefix : List.of("spring.datasource.", "spring.flyway.", "spring.liquibase.")) {
            settings.put(prefix + "url", database.url());
            settings.put(prefix + "driver-class-name", server.isEmpty() ? "org.apache.derby.jdbc.EmbeddedDriver" : "");
            settings.put(
                    prefix + (prefix.equals("spring.datasource.") ? "username" : "user"),
                    server.isEmpty() ? "app" : "");
            settings.put(prefix + "password", "");
        }
        return settings;
    }

    /** Whoever defined them, and with whatever settings, so that no test can reach the application's database. */
    private static void replaceDataSources(DefaultListableBeanFactory beans, String url) {
        for (String name : beans.getBeanNamesForType(DataSource.class, true, false)) {
            var replacement = new RootBeanDefinition(DataSource.class, () -> new DriverManagerDataSource(url));
            replacement.setPrimary(beans.getBeanDefinition(name).isPrimary());
            beans.removeBeanDefinition(name);
            beans.registerBeanDefinition(name, replacement);
        }
    }

    private static final class ByHand implements EngineTuning {
        private final TestWorkers turns = new TestWorkers();
        private @Nullable TestEngine run;

        @Override
        public EngineSettings settings(EngineSettings configured) {
            return TestEngine.byHand(configured);
        }

        @Override
        public Workers workers(Workers threads) {
            return turns.over(threads);
        }

        TestBroker broker(SpringBroker started) {
            run = new TestEngine(
                    started.engine(), turns, () -> new TransactionAwareDataSourceProxy(started.dataSource()));
            return new TestBroker(run);
        }

        TestEngine run() {
            return Objects.requireNonNull(run);
        }
    }

    private static final class OnlyQueueReaders extends TypeExcludeFilter {
        @Override
        public boolean match(MetadataReader type, MetadataReaderFactory others) {
            return !type.getAnnotationMetadata().isAnnotated(QueueReader.class.getName());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OnlyQueueReaders;
        }

        @Override
        public int hashCode() {
            return OnlyQueueReaders.class.hashCode();
        }
    }
}
