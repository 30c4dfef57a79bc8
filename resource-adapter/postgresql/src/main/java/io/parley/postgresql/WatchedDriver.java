package io.parley.postgresql;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** PostgreSQL's driver, with the same URLs and the same connections, which a {@link Watchdog} looks after. */
public final class WatchedDriver extends Driver {
    private record Target(String url, @Nullable String user, Duration pace) {}

    private static final Map<Target, Watchdog> WATCHDOGS = new ConcurrentHashMap<>();

    private final Duration pace;

    public WatchedDriver() {
        this(Duration.ofSeconds(5));
    }

    /** The pace is the time between a watchdog's looks. Its other times are multiples of that. */
    WatchedDriver(Duration pace) {
        this.pace = pace;
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties given) throws SQLException {
        Properties settings = acceptsURL(url) ? parseURL(url, given) : null;
        if (settings == null) {
            return super.connect(url, given);
        }
        var target = new Target(url, PGProperty.USER.getOrDefault(settings), pace);
        return WATCHDOGS.computeIfAbsent(target, any -> new Watchdog(pace)).connect(new LoginSettings(url, settings));
    }
}
