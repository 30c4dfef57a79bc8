package io.parley.engine.model;

import io.parley.BrokerException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * How an engine is set up.
 *
 * @param schema the database schema that holds the broker's tables
 * @param migrate whether to create or upgrade those tables, rather than only verify them
 * @param housekeeping whether background work runs by itself; if not, it runs when the host asks for it
 * @param pollInterval how often to look for what no wake-up announced
 * @param lockWait how long a call waits for a conversation group before it gives up
 * @param auditRetention how long an entry of the audit is kept
 */
public record EngineSettings(
        String schema,
        boolean migrate,
        boolean housekeeping,
        Duration pollInterval,
        Duration lockWait,
        Duration auditRetention,
        NetworkSettings network) {
    public static final Duration LONGEST_AUDIT_RETENTION = Duration.ofDays(36_500);

    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,47}");

    public static final EngineSettings DEFAULT = new EngineSettings(
            "parley",
            true,
            true,
            Duration.ofSeconds(1),
            Duration.ofSeconds(30),
            Duration.ofDays(90),
            NetworkSettings.DEFAULT);

    public EngineSettings {
        if (!PLAIN_NAME.matcher(schema).matches()) {
            throw new BrokerException("The schema name '" + schema
                    + "' is not usable; give up to 48 letters, digits and underscores, starting with a letter.");
        }
        schema = schema.toLowerCase(Locale.ROOT);
    }

    public EngineSettings withSchema(String changed) {
        return new EngineSettings(changed, migrate, housekeeping, pollInterval, lockWait, auditRetention, network);
    }

    public EngineSettings withMigrate(boolean changed) {
        return new EngineSettings(schema, changed, housekeeping, pollInterval, lockWait, auditRetention, network);
    }

    public EngineSettings withHousekeeping(boolean changed) {
        return new EngineSettings(schema, migrate, changed, pollInterval, lockWait, auditRetention, network);
    }

    public EngineSettings withPollInterval(Duration changed) {
        return new EngineSettings(schema, migrate, housekeeping, changed, lockWait, auditRetention, network);
    }

    public EngineSettings withLockWait(Duration changed) {
        return new EngineSettings(schema, migrate, housekeeping, pollInterval, changed, auditRetention, network);
    }

    public EngineSettings withAuditRetention(Duration changed) {
        if (changed.compareTo(Duration.ofDays(1)) < 0 || changed.compareTo(LONGEST_AUDIT_RETENTION) > 0) {
            throw new BrokerException(
                    "The audit's retention must be from 1 to " + LONGEST_AUDIT_RETENTION.toDays() + " days.");
        }
        return new EngineSettings(schema, migrate, housekeeping, pollInterval, lockWait, changed, network);
    }

    public EngineSettings withNetwork(NetworkSettings changed) {
        return new EngineSettings(schema, migrate, housekeeping, pollInterval, lockWait, auditRetention, changed);
    }
}
