package io.parley.connector.broker;

import io.parley.BrokerException;
import io.parley.connector.server.ApplicationServer;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads each setting from the adapter's property, else from the system property {@code parley.<name>}. */
public final class AdapterProperties {
    private static final Pattern SECONDS = Pattern.compile("[0-9]{1,6}(\\.[0-9]{1,3})?");

    private final Map<String, String> given;

    public AdapterProperties(Map<String, String> given) {
        this.given = Map.copyOf(given);
    }

    /** Throws {@link BrokerException} for a value that makes no sense. */
    public BrokerSettings settings() {
        EngineSettings defaults = EngineSettings.DEFAULT;
        EngineSettings engine = defaults.withSchema(text("schema").orElse(defaults.schema()))
                .withMigrate(flag("migrate", defaults.migrate()))
                .withLockWait(seconds("lockWait", defaults.lockWait()))
                .withPollInterval(seconds("pollInterval", defaults.pollInterval()))
                .withAuditRetention(days("auditRetention", defaults.auditRetention()))
                .withNetwork(network());
        return new BrokerSettings(
                text("dataSource").orElse(""), engine, startTimeout(), flag("checkLocalPermissions", false));
    }

    /** How long to wait for a service that the server is still starting. */
    public Duration startTimeout() {
        return seconds("startTimeout", Duration.ofSeconds(30));
    }

    private NetworkSettings network() {
        ApplicationServer server = ApplicationServer.current();
        NetworkSettings network = NetworkSettings.DEFAULT;
        network = network.withBindAddress(
                text("listenerAddress").or(server::bindAddress).orElse(network.bindAddress()));
        Optional<String> port = text("listenerPort");
        if (port.isPresent()) {
            if (!port.get().matches("[1-9][0-9]{0,4}")) {
                throw invalid("listenerPort", port.get(), "a port from 1 to 65535");
            }
            network = network.withPort(Integer.parseInt(port.get()));
        }
        Optional<Path> keyStore = text("keyStore").map(server.configFolder()::resolve);
        return keyStore.isEmpty()
                ? network
                : network.withKeyStore(keyStore.get(), text("keyStorePassword").orElse(""));
    }

    private Duration seconds(String name, Duration fallback) {
        Optional<String> value = text(name);
        if (value.isEmpty()) {
            return fallback;
        }
        long millis = SECONDS.matcher(value.get()).matches()
                ? new BigDecimal(value.get()).movePointRight(3).longValue()
                : 0;
        if (millis == 0) {
            throw invalid(name, value.get(), "a number of seconds above zero, such as 30 or 0.5");
        }
        return Duration.ofMillis(millis);
    }

    private Duration days(String name, Duration fallback) {
        String value = text(name).orElse(String.valueOf(fallback.toDays()));
        if (!value.matches("[1-9][0-9]{0,5}")) {
            throw invalid(name, value, "a number of days, such as 90");
        }
        return Duration.ofDays(Long.parseLong(value));
    }

    private boolean flag(String name, boolean fallback) {
        String value = text(name).orElse(String.valueOf(fallback));
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw invalid(name, value, "true or false");
        };
    }

    private Optional<String> text(String name) {
        return Optional.ofNullable(given.get(name))
                .or(() -> Optional.ofNullable(System.getProperty("parley." + name)))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    private static BrokerException invalid(String name, String value, String wanted) {
        return new BrokerException("The adapter property '" + name + "' (or the system property parley." + name
                + ") is '" + value + "'; give " + wanted + ".");
    }
}
