package io.parley.spring;

import io.parley.BrokerException;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The {@code parley.*} properties. A misspelt one stops the start.
 *
 * @param schema The database schema of the broker's tables.
 * @param migrate Whether to create and upgrade those tables, rather than only verify them.
 * @param lockWait How long a call waits for a conversation group before it fails.
 * @param pollInterval How often to look for work that no wake-up announced.
 * @param auditRetention How long an entry of the audit is kept.
 * @param transactionManager The name of the transaction manager's bean, if the application has several and none is
 *     primary. The queues are in the database of its DataSource.
 * @param startReaders Whether the beans marked QueueReader begin to read when the application starts.
 * @param listenerPort This server's port for other brokers, in the place of the endpoint's LISTENER_PORT.
 * @param listenerAddress Where to listen for other brokers if the endpoint has no LISTENER_IP.
 * @param keyStore The path of the PKCS #12 file that holds the broker's private keys.
 * @param keyStorePassword The password of that file.
 */
@ConfigurationProperties(prefix = "parley", ignoreUnknownFields = false)
public record ParleyProperties(
        @DefaultValue("parley") String schema,
        @DefaultValue("true") boolean migrate,

        @DefaultValue("30s") @DurationUnit(ChronoUnit.SECONDS)
        Duration lockWait,

        @DefaultValue("1s") @DurationUnit(ChronoUnit.SECONDS)
        Duration pollInterval,

        @DefaultValue("90d") @DurationUnit(ChronoUnit.DAYS) Duration auditRetention,

        @Nullable String transactionManager,
        @DefaultValue("true") boolean startReaders,
        @Nullable Integer listenerPort,
        @DefaultValue("127.0.0.1") String listenerAddress,
        @Nullable String keyStore,
        @Nullable String keyStorePassword) {
    EngineSettings settings() {
        NetworkSettings network = NetworkSettings.DEFAULT.withBindAddress(listenerAddress);
        if (listenerPort != null) {
            network = network.withPort(listenerPort);
        }
        if (keyStore != null) {
            if (keyStorePassword == null || keyStorePassword.isEmpty()) {
                throw new BrokerException("The key store has no password; set parley.key-store-password.");
            }
            network = network.withKeyStore(Path.of(keyStore), keyStorePassword);
        }
        return EngineSettings.DEFAULT
                .withSchema(schema)
                .withMigrate(migrate)
                .withLockWait(aboveZero("parley.lock-wait", lockWait))
                .withPollInterval(aboveZero("parley.poll-interval", pollInterval))
                .withAuditRetention(auditRetention)
                .withNetwork(network);
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return "ParleyProperties[schema=" + schema + "]";
    }

    private static Duration aboveZero(String property, Duration value) {
        if (value.toMillis() <= 0) {
            throw new BrokerException("The property " + property + " must be above zero, such as 30s or 500ms.");
        }
        return value;
    }
}
