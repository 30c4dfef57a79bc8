package io.parley.connector;

import io.parley.BrokerException;
import io.parley.connector.broker.AdapterProperties;
import io.parley.connector.broker.Broker;
import io.parley.connector.broker.BrokerSource;
import io.parley.connector.broker.Brokers;
import io.parley.connector.inflow.Activations;
import io.parley.connector.inflow.QueueActivationSpec;
import io.parley.connector.server.ApplicationServer;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * The adapter. It enlists nothing: the engine borrows the datasource's connection, which the server has already tied to
 * the running transaction, so the transaction manager sees one resource and commits in one phase.
 */
public class BrokerResourceAdapter implements ResourceAdapter, BrokerSource {
    private final Map<String, String> properties = new ConcurrentHashMap<>();
    private final Activations activations = new Activations();
    private volatile Runnable restoreServer = () -> {};
    private volatile Brokers.@Nullable Lease lease;

    public void setDataSource(@Nullable String jndiName) {
        set("dataSource", jndiName);
    }

    public void setSchema(@Nullable String schema) {
        set("schema", schema);
    }

    public void setMigrate(@Nullable String migrate) {
        set("migrate", migrate);
    }

    public void setLockWait(@Nullable String seconds) {
        set("lockWait", seconds);
    }

    public void setAuditRetention(@Nullable String days) {
        set("auditRetention", days);
    }

    public void setPollInterval(@Nullable String seconds) {
        set("pollInterval", seconds);
    }

    public void setStartTimeout(@Nullable String seconds) {
        set("startTimeout", seconds);
    }

    public void setListenerPort(@Nullable String port) {
        set("listenerPort", port);
    }

    public void setListenerAddress(@Nullable String address) {
        set("listenerAddress", address);
    }

    public void setKeyStore(@Nullable String path) {
        set("keyStore", path);
    }

    public void setKeyStorePassword(@Nullable String password) {
        set("keyStorePassword", password);
    }

    public void setCheckLocalPermissions(@Nullable String check) {
        set("checkLocalPermissions", check);
    }

    private void set(String name, @Nullable String value) {
        properties.compute(name, (key, old) -> value);
    }

    @Override
    public void start(BootstrapContext context) throws ResourceAdapterInternalException {
        try {
            lease = Brokers.lease(new AdapterProperties(properties).settings(), context.getWorkManager());
            restoreServer = ApplicationServer.current().prepare();
        } catch (BrokerException e) {
            throw new ResourceAdapterInternalException(e.getMessage(), e);
        }
    }

    @Override
    public void stop() {
        Brokers.Lease held = lease;
        if (held != null) {
            try {
                activations.stopAll();
            } finally {
                lease = null;
                restoreServer.run();
                held.release();
            }
        }
    }

    @Override
    public Broker broker() {
        Brokers.Lease held = lease;
        if (held == null) {
            throw new BrokerException("The Parley adapter is not running; deploy it, then redeploy the application.");
        }
        return held.broker();
    }

    @Override
    public void endpointActivation(MessageEndpointFactory endpoints, ActivationSpec spec) throws ResourceException {
        if (!(spec instanceof QueueActivationSpec queueSpec)) {
            throw new NotSupportedException("Parley cannot activate an endpoint from a " + spec.getClass());
        }
        try {
            activations.start(this, endpoints, queueSpec);
        } catch (BrokerException e) {
            throw new NotSupportedException(
                    endpoints.getEndpointClass().getName() + " cannot be activated: " + e.getMessage(), e);
        }
    }

    @Override
    public void endpointDeactivation(MessageEndpointFactory endpoints, ActivationSpec spec) {
        activations.stop(endpoints, spec);
    }

    /** There is nothing to recover: the adapter has no resource of its own. */
    @Override
    public XAResource @Nullable [] getXAResources(ActivationSpec[] specs) {
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BrokerResourceAdapter adapter && properties.equals(adapter.properties);
    }

    @Override
    public int hashCode() {
        return properties.hashCode();
    }
}
