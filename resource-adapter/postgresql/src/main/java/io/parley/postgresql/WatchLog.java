package io.parley.postgresql;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Locale;

/** What the watchdog tells the operator. The codes are stable. */
enum WatchLog {
    CONNECTION_SILENT(801, "Connection %s to PostgreSQL has gone silent, and is given up"),
    SESSION_ENDED(802, "Session %s of %s has been ended, and its transaction rolled back, since %s"),
    CANNOT_WATCH(803, "A silent connection or server may go unnoticed: %s");

    private static final Logger LOGGER = System.getLogger("io.parley");

    private final int code;
    private final String format;

    WatchLog(int code, String format) {
        this.code = code;
        this.format = format;
    }

    void log(Object... values) {
        String text = String.format(Locale.ROOT, format, values).replaceAll("\\s+", " ");
        LOGGER.log(Level.WARNING, String.format(Locale.ROOT, "PRLY%04d: %s", code, text));
    }
}
