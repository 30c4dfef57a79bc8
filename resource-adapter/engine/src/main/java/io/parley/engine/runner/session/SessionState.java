package io.parley.engine.runner.session;

/**
 * What SET and USE have left for the later statements of a session.
 *
 * @param database the name after the last USE; empty before the first
 */
public record SessionState(boolean noExec, boolean abortsOnError, String database) {
    public static final SessionState NEW = new SessionState(false, false, "");
}
