package io.parley.connector.inflow;

import io.parley.BrokerException;
import io.parley.connector.broker.Broker;
import io.parley.connector.broker.BrokerSource;
import io.parley.connector.broker.LateStarts;
import io.parley.connector.broker.StartStep;
import io.parley.connector.deployment.Application;
import io.parley.connector.server.ActivationCause;
import io.parley.connector.server.ApplicationServer;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The service programs that one adapter instance is delivering to. */
public final class Activations {
    private final ApplicationServer server = ApplicationServer.current();
    private final Map<Key, Runnable> closers = new ConcurrentHashMap<>();
    private final Set<ActivationSpec> neverDeployed =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    // Both compare by identity, so two beans with the same properties stay apart.
    private record Key(MessageEndpointFactory endpoints, ActivationSpec spec) {}

    /** Checks a bean and starts its readers. Throws {@link BrokerException} with what is wrong, if the server can take that. */
    public void start(BrokerSource source, MessageEndpointFactory endpoints, QueueActivationSpec spec) {
        var key = new Key(endpoints, spec);
        if (neverDeployed.contains(spec) || closers.containsKey(key)) {
            return;
        }
        Broker broker = source.broker();
        Class<?> bean = endpoints.getEndpointClass();
        String application = server.applicationOf(endpoints);
        var readers = new AtomicReference<@Nullable Readers>();
        var step = new StartStep(
                application,
                "The bean " + bean.getName(),
                () -> readers.set(activate(broker, application, endpoints, spec)));
        Optional<LateStarts.Waiting> late = take(broker, step, spec);
        closers.put(key, () -> {
            late.ifPresent(LateStarts.Waiting::cancel);
            Optional.ofNullable(readers.get()).ifPresent(Readers::close);
        });
    }

    private Optional<LateStarts.Waiting> take(Broker broker, StartStep step, QueueActivationSpec spec) {
        ActivationCause cause = server.activationCause();
        try {
            if (cause == ActivationCause.DEPLOYMENT) {
                return broker.duringDeployment(step);
            }
            step.action().run();
            return Optional.empty();
        } catch (RuntimeException e) {
            if (cause == ActivationCause.DEPLOYMENT) {
                neverDeployed.add(spec);
            }
            if (cause != ActivationCause.RESUME) {
                throw e;
            }
            return Optional.of(broker.lateStarts().add(step, e));
        }
    }

    private Readers activate(Broker broker, String name, MessageEndpointFactory endpoints, QueueActivationSpec spec) {
        BeanChecks.verify(endpoints);
        ReaderSettings settings = spec.settings();
        // An EJB jar that does not use CDI has had no other chance to apply its definitions.
        Application application = Application.of(name, endpoints.getEndpointClass());
        if (application.hasScripts()) {
            application.deploy();
        }
        try {
            return broker.engine().activate(settings, server.program(endpoints));
        } catch (BrokerException e) {
            if (application.hasScripts() && !application.broker().equals(broker)) {
                throw new BrokerException(
                        e.getMessage() + " The bean reads from another broker than the one that got the application's"
                                + " definitions; name its connectionFactory in META-INF/parley.properties.",
                        e);
            }
            throw e;
        }
    }

    /** Lets running deliveries finish and starts no more. The server may ask twice. */
    public void stop(MessageEndpointFactory endpoints, ActivationSpec spec) {
        stop(new Key(endpoints, spec));
    }

    /** The same for every bean. */
    public void stopAll() {
        List.copyOf(closers.keySet()).forEach(this::stop);
    }

    private void stop(Key key) {
        // Removed only afterwards, so that a second caller also waits until the readers have gone.
        Runnable closer = closers.get(key);
        if (closer != null) {
            closer.run();
            closers.remove(key, closer);
        }
    }
}
