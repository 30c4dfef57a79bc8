package io.parley.console.security;

import java.lang.System.Logger.Level;

/** Logs the changes that were refused, or have failed. The broker's audit has those that were made. */
public final class RefusalLog {
    private static final System.Logger LOG = System.getLogger("io.parley.audit");

    private RefusalLog() {}

    public static void write(Operator caller, String action, String reason) {
        String line = "PRLY0071: " + caller.name() + " at " + caller.address() + ": " + action + ": " + reason;
        // Names are users' text, and must not pass for lines of the log.
        LOG.log(Level.WARNING, line.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " "));
    }
}
