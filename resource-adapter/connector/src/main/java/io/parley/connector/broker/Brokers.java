package io.parley.connector.broker;

import io.parley.BrokerException;
import io.parley.connector.server.ApplicationServer;
import jakarta.resource.spi.work.WorkManager;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The running brokers. A server makes another adapter instance for each {@code @ConnectionFactoryDefinition}, and two
 * engines on one Derby would each believe that they held its locks, so instances that name one broker share it.
 */
public final class Brokers {
    private static final Map<Key, Broker> RUNNING = new ConcurrentHashMap<>();

    private record Key(String dataSource, String schema) {}

    private Brokers() {}

    /** Joins the broker with these settings, and begins to start it if it is new. */
    public static synchronized Lease lease(BrokerSettings settings, WorkManager workManager) {
        var key = new Key(settings.dataSource(), settings.engine().schema());
        Broker broker = RUNNING.computeIfAbsent(key, absent -> new Broker(settings));
        if (!broker.settings().engine().equals(settings.engine())) {
            throw new BrokerException("The broker in schema '" + key.schema() + "' of " + key.dataSource()
                    + " is already running with other settings; give all its adapters the same properties.");
        }
        broker.workers().add(workManager);
        broker.startInBackground();
        return new Lease(key, broker, workManager);
    }

    /** The one broker of a server that cannot have several, if it is running. */
    public static Optional<Broker> only() {
        return ApplicationServer.current().hasSeveralBrokers()
                ? Optional.empty()
                : RUNNING.values().stream().findAny();
    }

    /** What waits to be started, of all brokers. */
    public static List<LateStarts.Waiting> lateStarts() {
        return RUNNING.values().stream()
                .flatMap(broker -> broker.lateStarts().waiting().stream())
                .toList();
    }

    private static synchronized void release(Lease lease) {
        try {
            if (lease.broker.workers().workManagers() == 1) {
                RUNNING.remove(lease.key);
                lease.broker.close();
            }
        } finally {
            lease.broker.workers().remove(lease.workManager);
        }
    }

    /** One adapter instance's share in a broker. */
    public static final class Lease {
        private final Key key;
        private final Broker broker;
        private final WorkManager workManager;

        private Lease(Key key, Broker broker, WorkManager workManager) {
            this.key = key;
            this.broker = broker;
            this.workManager = workManager;
        }

        public Broker broker() {
            return broker;
        }

        /** Gives the share up. The last one stops the engine. */
        public void release() {
            Brokers.release(this);
        }
    }
}
