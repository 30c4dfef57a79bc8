package io.parley.engine.store.postgres;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** PostgreSQL refuses a character that its database's encoding lacks. This refuses the text that it would change. */
record ServerEncoding(String name) {
    static final ServerEncoding UNICODE = new ServerEncoding("UTF8");
    static final String UNTRANSLATABLE = "22P05";

    private static final int SHORTEST_COLUMN = 128;

    static ServerEncoding of(Sql sql) {
        return new ServerEncoding(sql.first("SELECT current_setting('server_encoding')", Row::text)
                .orElseThrow());
    }

    /** Checks a parameter of a statement. */
    void check(@Nullable Object value) throws SQLException {
        if (value instanceof String[] texts) {
            for (String text : texts) {
                check(text);
            }
        } else if (value instanceof String text && changes(text)) {
            throw new SQLException("The encoding " + name + " would change it", UNTRANSLATABLE);
        }
    }

    private boolean changes(String text) {
        return switch (name) {
            // It gives the broken bar back as its full-width form.
            case "EUC_JP" -> text.indexOf('\u00A6') >= 0;
            // A column's length counts bytes there, and spaces beyond it are cut off without an error.
            case "SQL_ASCII" ->
                text.endsWith(" ")
                        && text.getBytes(StandardCharsets.UTF_8).length > Math.max(text.length(), SHORTEST_COLUMN);
            default -> false;
        };
    }
}
