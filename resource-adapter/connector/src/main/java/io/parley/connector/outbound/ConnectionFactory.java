package io.parley.connector.outbound;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.connector.broker.Broker;
import io.parley.connector.broker.BrokerSource;
import io.parley.connector.server.ApplicationServer;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import java.io.Serializable;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** What applications find in JNDI. */
public class ConnectionFactory implements BrokerConnectionFactory, BrokerSource, Referenceable, Serializable {
    private static final long serialVersionUID = 1L;

    private final ManagedBrokerConnectionFactory factory;
    private final ConnectionManager manager;
    private @Nullable Reference reference;

    /** For the server's validator, which insists on it. Such a factory leads to no broker. */
    public ConnectionFactory() {
        this(new ManagedBrokerConnectionFactory(), new UnpooledConnections());
    }

    ConnectionFactory(ManagedBrokerConnectionFactory factory, ConnectionManager manager) {
        this.factory = factory;
        this.manager = manager;
    }

    @Override
    public BrokerConnection createConnection() {
        broker().lateStarts()
                .requireDefinitionsOf(
                        () -> ApplicationServer.current().currentApplication().orElse(null));
        // Asked first, so that a broker that cannot start says why in its own words and not in the pool's.
        broker().engine();
        try {
            var handle = (ConnectionHandle) manager.allocateConnection(factory, null);
            handle.allocatedBy(manager);
            return handle;
        } catch (ResourceException e) {
            throw new BrokerException("The server gave no broker connection: " + e.getMessage(), e);
        }
    }

    @Override
    public Broker broker() {
        return factory.broker();
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    @Override
    public void setReference(Reference reference) {
        this.reference = reference;
    }
}
