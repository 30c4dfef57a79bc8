package io.parley.connector.deployment;

import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.connector.broker.AdapterProperties;
import io.parley.connector.outbound.ConnectionFactory;
import io.parley.connector.server.Jndi;
import java.io.Serializable;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What CDI injects: a factory that is found by its name, so that it outlives the passivation of the bean that has it. */
final class NamedFactory implements BrokerConnectionFactory, Serializable {
    private static final long serialVersionUID = 1L;

    private final String jndiName;
    private transient volatile @Nullable ConnectionFactory found;

    NamedFactory(String jndiName) {
        this.jndiName = jndiName;
    }

    @Override
    public BrokerConnection createConnection() {
        return find().createConnection();
    }

    ConnectionFactory find() {
        ConnectionFactory factory = found;
        if (factory == null) {
            // A dependency on the adapter's classes does not make the server start the adapter first.
            Instant deadline = Instant.now().plus(new AdapterProperties(Map.of()).startTimeout());
            factory = Jndi.await(
                            jndiName,
                            ConnectionFactory.class,
                            () -> Instant.now().isBefore(deadline))
                    .orElseThrow(() -> new BrokerException("The connection factory " + jndiName
                            + " does not exist; deploy parley.rar, or correct " + Application.FACTORY_KEY
                            + " in the application's META-INF/parley.properties."));
            found = factory;
        }
        return factory;
    }
}
