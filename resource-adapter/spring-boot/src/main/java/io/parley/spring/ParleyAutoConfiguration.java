package io.parley.spring;

import io.parley.BrokerException;
import io.parley.engine.script.source.ScriptSource;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DatabaseInitializationDependencyConfigurer;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.transaction.PlatformTransactionManager;

/** Runs the broker on the application's own transaction manager and DataSource. */
@AutoConfiguration
@EnableConfigurationProperties(ParleyProperties.class)
@Import({
    DatabaseInitializationDependencyConfigurer.class,
    JsonBodies.class,
    SpringMonitoring.OfBoot3.class,
    SpringMonitoring.OfBoot4.class,
    SpringMonitoring.Meters.class
})
public class ParleyAutoConfiguration {
    /**
     * Comes after Flyway and its like, which may refuse a database that has other tables, and before any bean that
     * injects it. It is never lazy, since timers and the outbox need it.
     */
    @Bean
    @Lazy(false)
    @DependsOnDatabaseInitialization
    SpringBroker parleyBroker(ParleyProperties properties, ApplicationContext context, JsonBodies json) {
        var broker = new SpringBroker(
                transactionManager(properties, context),
                properties.settings(),
                context.getEnvironment(),
                context.getBeanProvider(EngineTuning.class).getIfAvailable(() -> new EngineTuning() {}));
        try {
            SpringMonitoring.attach(broker, context);
            List<ScriptSource> scripts = ApplicationScripts.find(context);
            if (!scripts.isEmpty()) {
                broker.engine().deploy(applicationName(context), scripts);
            }
            return broker;
        } catch (RuntimeException e) {
            broker.close();
            throw e;
        }
    }

    @Bean
    QueueReaders parleyQueueReaders(ParleyProperties properties, ApplicationContext context, SpringBroker broker) {
        return new QueueReaders(context, broker, properties.startReaders());
    }

    private static PlatformTransactionManager transactionManager(
            ParleyProperties properties, ApplicationContext context) {
        List<String> all = List.of(context.getBeanNamesForType(PlatformTransactionManager.class));
        String named = properties.transactionManager();
        if (all.isEmpty()) {
            throw new BrokerException("The application has no transaction manager; set spring.datasource.url.");
        }
        if (named != null && !all.contains(named)) {
            throw new BrokerException(
                    "The property parley.transaction-manager is '" + named + "'; give one of " + all + ".");
        }
        ConfigurableListableBeanFactory beans =
                (ConfigurableListableBeanFactory) context.getAutowireCapableBeanFactory();
        try {
            String name = named != null
                    ? named
                    : beans.resolveNamedBean(PlatformTransactionManager.class).getBeanName();
            // So that the broker is closed before the manager's pool.
            beans.registerDependentBean(name, "parleyBroker");
            return beans.getBean(name, PlatformTransactionManager.class);
        } catch (NoUniqueBeanDefinitionException e) {
            throw new BrokerException("The application has several transaction managers, " + all
                    + "; name the one whose database is to hold the queues in parley.transaction-manager.");
        }
    }

    /** The broker keeps what each application's scripts said under this name. */
    private static String applicationName(ApplicationContext context) {
        BeanFactory beans = context.getAutowireCapableBeanFactory();
        return context.getEnvironment()
                .getProperty(
                        "spring.application.name",
                        AutoConfigurationPackages.has(beans)
                                ? AutoConfigurationPackages.get(beans).get(0)
                                : "application");
    }
}
