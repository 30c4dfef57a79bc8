package io.parley.connector.server.wildfly;

import io.parley.BrokerException;
import io.parley.connector.server.ActivationCause;
import io.parley.connector.server.ApplicationFiles;
import io.parley.connector.server.ApplicationServer;
import io.parley.connector.server.InvocationLogFilter;
import io.parley.connector.server.Jndi;
import io.parley.engine.activation.Program;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.jta.OtherResources;
import io.parley.engine.security.Caller;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jboss.vfs.VFS;
import org.jspecify.annotations.Nullable;

/** WildFly 39. */
public final class WildFly implements ApplicationServer {
    private static final String BEAN_COMPONENT = "org.jboss.as.ejb3.component.messagedriven.MessageDrivenComponent";

    @Override
    public String title() {
        return "WildFly";
    }

    @Override
    public JtaTransactions transactions() {
        return new JtaTransactions(
                Jndi.require("java:/TransactionManager", TransactionManager.class),
                Jndi.require("java:jboss/TransactionSynchronizationRegistry", TransactionSynchronizationRegistry.class),
                new NarayanaResources());
    }

    @Override
    public String setting(String property) {
        return "the adapter property " + property + " or the system property parley." + property;
    }

    @Override
    public Path configFolder() {
        return Path.of(System.getProperty("jboss.server.config.dir", ""));
    }

    @Override
    public String defaultFactory() {
        return "java:/eis/parley";
    }

    @Override
    public boolean hasSeveralBrokers() {
        return true;
    }

    @Override
    public Optional<String> bindAddress() {
        return Optional.ofNullable(System.getProperty("jboss.bind.address"));
    }

    @Override
    public int poolSize(String dataSource) {
        return PoolSize.of(dataSource);
    }

    @Override
    public Runnable prepare() {
        return InvocationLogFilter.install(
                "org.jboss.as.ejb3.invocation",
                (handler, entry) -> Stream.ofNullable(entry.getParameters())
                        .flatMap(Stream::of)
                        .anyMatch(handler::equals));
    }

    @Override
    public Optional<String> currentApplication() {
        return MountedArchive.deploymentName(Thread.currentThread().getContextClassLoader());
    }

    @Override
    public String applicationOf(MessageEndpointFactory endpoints) {
        return MountedArchive.deploymentName(endpoints.getEndpointClass().getClassLoader())
                .orElseThrow(() -> new BrokerException("The bean is no part of a WAR, an EJB jar or an EAR."));
    }

    @Override
    public boolean isOfApplication(Class<?> type, ClassLoader loader) {
        return MountedArchive.deploymentName(type.getClassLoader()).equals(MountedArchive.deploymentName(loader));
    }

    @Override
    public ApplicationFiles files(String application, ClassLoader loader, @Nullable URI inside) {
        try {
            return MountedArchive.of(application, inside == null ? null : VFS.getChild(inside))
                    .files();
        } catch (IOException e) {
            throw new BrokerException("The META-INF folders of " + application + " cannot be read: " + e, e);
        }
    }

    // WildFly does not say why, and its state cannot be read while it boots.
    @Override
    public ActivationCause activationCause() {
        List<String> callers = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().startsWith(BEAN_COMPONENT))
                        .map(StackWalker.StackFrame::getMethodName)
                        .toList());
        if (callers.contains("resume")) {
            return ActivationCause.RESUME;
        }
        return callers.contains("start") ? ActivationCause.DEPLOYMENT : ActivationCause.REQUEST;
    }

    @Override
    public Program program(MessageEndpointFactory endpoints) {
        return new WildFlyProgram(endpoints);
    }

    @Override
    public Supplier<Caller> callers() {
        return CallerIdentities::current;
    }

    @Override
    public String joinTransactions() {
        return "set jta=\"true\" on it";
    }

    @Override
    public Optional<String> serverName() {
        return Optional.ofNullable(System.getProperty("jboss.node.name"));
    }

    @Override
    public Optional<String> explain(Throwable failure) {
        return OtherResources.explain(failure, "IJ000356", "Resource was not enlisted");
    }
}
