package io.parley.connector.server;

import io.parley.BrokerException;
import io.parley.connector.server.wildfly.WildFly;
import io.parley.engine.activation.Program;
import io.parley.engine.host.HostWords;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.script.source.ClasspathScripts;
import io.parley.engine.security.Caller;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The server that the adapter runs in. The defaults are what Jakarta EE alone can do. */
public interface ApplicationServer extends HostWords {
    /** Throws {@link BrokerException} in a server that the adapter does not know. */
    static ApplicationServer current() {
        if (System.getProperty("jboss.home.dir") != null) {
            return new WildFly();
        }
        if (System.getProperty(Payara.DOMAIN_FOLDER) != null) {
            return new Payara();
        }
        if (System.getProperty(Liberty.CONFIG_FOLDER) != null) {
            return new Liberty();
        }
        throw new BrokerException("parley.rar runs in WildFly, Payara and Open Liberty, and this is none of them.");
    }

    String title();

    JtaTransactions transactions();

    /** Where a key store with a relative name lies. */
    Path configFolder();

    /** Where its users give an adapter property, to end a sentence with. */
    String setting(String property);

    /** The JNDI name that the server's install script gives the connection factory. */
    default String defaultFactory() {
        return "eis/parley";
    }

    /** Whether one parley.rar can be activated for several brokers. Its first, unasked activation may then be unused. */
    default boolean hasSeveralBrokers() {
        return false;
    }

    /** Whether its work manager has threads to spare for tasks that wait, or last as long as the adapter. */
    default boolean hasThreadsForAdapter() {
        return true;
    }

    /** The address that the server itself listens on, if it has one for all its ports. */
    default Optional<String> bindAddress() {
        return Optional.empty();
    }

    /** The most connections of a datasource; 0 if that is not known. */
    default int poolSize(String dataSource) {
        return 0;
    }

    /** Prepares the server for a running adapter. Returns what undoes that. */
    default Runnable prepare() {
        return () -> {};
    }

    /** The name of the application that this thread is running, if it runs one. */
    default Optional<String> currentApplication() {
        return Jndi.applicationName();
    }

    /** The name of the application whose bean is being activated. */
    default String applicationOf(MessageEndpointFactory endpoints) {
        return currentApplication().orElseThrow(() -> new BrokerException("The bean is no part of an application."));
    }

    /** Whether a bean's class is the application's own, and not of the server or the adapter. */
    default boolean isOfApplication(Class<?> type, ClassLoader loader) {
        return true;
    }

    /**
     * The classes in whose archives a bean must lie for a whole application to see it, and see it once.
     *
     * @param members a class of each of its class loaders
     */
    default List<Class<?>> beanHomes(Collection<Class<?>> members, Class<?> ofAdapter) {
        return List.of(ofAdapter);
    }

    /**
     * Reads an application's files.
     *
     * @param inside a folder or jar of the application, if one is known
     */
    default ApplicationFiles files(String application, ClassLoader loader, @Nullable URI inside) {
        return new ApplicationFiles(
                application,
                ClasspathScripts.standard(loader),
                ClasspathScripts.all(loader, "META-INF/" + ApplicationFiles.SETTINGS));
    }

    default ActivationCause activationCause() {
        return ActivationCause.DEPLOYMENT;
    }

    /** A message-driven bean as the engine calls it. */
    default Program program(MessageEndpointFactory endpoints) {
        return new BracketedProgram(endpoints, title(), thrown -> thrown);
    }

    /** Tells who is calling the application that a thread runs. Jakarta EE gives an adapter no way to know. */
    default Supplier<Caller> callers() {
        throw new BrokerException(title() + " does not tell the adapter who is calling, so checkLocalPermissions"
                + " cannot be true there; leave it out.");
    }

    @Override
    default String keyStoreSetting() {
        return setting("keyStore");
    }

    @Override
    default String serviceProgram(String queue) {
        return "a message-driven bean whose activation property 'queue' is " + queue;
    }
}
