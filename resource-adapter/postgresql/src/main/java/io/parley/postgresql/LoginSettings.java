package io.parley.postgresql;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.core.BaseConnection;

/** Where and how the pool connects. It holds the password, so it is never printed. */
final class LoginSettings {
    private final String url;
    private final Properties settings;

    LoginSettings(String url, Properties settings) {
        this.url = url;
        this.settings = settings;
    }

    @Nullable
    String get(PGProperty setting) {
        return setting.getOrDefault(settings);
    }

    /** The changes go at the end of the URL, where they win over both its own settings and the properties. */
    BaseConnection connect(Map<PGProperty, String> changes) throws SQLException {
        String changed = changes.entrySet().stream()
                .map(change ->
                        change.getKey().getName() + "=" + URLEncoder.encode(change.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&", url + (url.contains("?") ? "&" : "?"), ""));
        return (BaseConnection) Objects.requireNonNull(new Driver().connect(changed, settings));
    }
}
