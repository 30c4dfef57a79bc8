package io.parley.testing;

import io.parley.QueueReader;
import io.parley.engine.host.Workers;
import io.parley.engine.model.EngineSettings;
import io.parley.spring.EngineTuning;
import io.parley.spring.QueueReaders;
import io.parley.spring.SpringBroker;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.TypeExcludeFilter;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.core.type.classreading.MetadataReaderFactory;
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

    /** Nothing of the application's own datasource is left, so that no test can reach that. */
    private Map<String, Object> settings(EmptyDatabase database) {
        String url = database.url();
        return Map.of(
                "spring.datasource.url", url,
                "spring.datasource.driver-class-name", server.isEmpty() ? "org.apache.derby.jdbc.EmbeddedDriver" : "",
                "spring.datasource.username", server.isEmpty() ? "app" : "",
                "spring.datasource.password", "",
                "spring.jpa.hibernate.ddl-auto", "update",
                "spring.sql.init.mode", "always",
                "spring.main.web-application-type", "none",
                "parley.schema", "parley",
                "parley.migrate", "true",
                "parley.start-readers", "false");
    }

    private static final class ByHand implements EngineTuning {
        private final Turns turns = new Turns();
        private @Nullable Run run;

        @Override
        public EngineSettings settings(EngineSettings configured) {
            return Run.byHand(configured);
        }

        @Override
        public Workers workers(Workers threads) {
            return turns.over(threads);
        }

        TestBroker broker(SpringBroker started) {
            run = new Run(started.engine(), turns, () -> new TransactionAwareDataSourceProxy(started.dataSource()));
            return new TestBroker(run);
        }

        Run run() {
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
