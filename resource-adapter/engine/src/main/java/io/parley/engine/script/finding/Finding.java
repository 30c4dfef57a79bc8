package io.parley.engine.script.finding;

import io.parley.BrokerException;

/**
 * Something to tell the author of a script. It never holds the text of a string, which may be a password.
 *
 * @param number SQL Server's number for it, or 0
 */
public record Finding(Kind kind, ScriptPosition at, int number, String message) {
    /** How much a finding matters. */
    public enum Kind {
        ERROR(""),
        WARNING("warning: "),
        /** A statement that defines nothing of the broker's. */
        SKIPPED("skipped: "),
        /** A statement that is skipped though it concerns the broker. */
        LEFT_OUT("warning: "),
        /** What remains to be done by someone who moves from SQL Server. */
        ADVICE("to do: ");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }
    }

    public static Finding of(Kind kind, ScriptPosition at, String message) {
        return new Finding(kind, at, 0, message);
    }

    /** The error that a statement at this place failed with. */
    public static Finding error(ScriptPosition at, BrokerException failure) {
        if (failure instanceof ScriptException placed) {
            return placed.errors().get(0);
        }
        String message = String.valueOf(failure.getMessage());
        String suffix = suffix(failure.errorNumber());
        String bare = message.endsWith(suffix) ? message.substring(0, message.length() - suffix.length()) : message;
        return new Finding(Kind.ERROR, at, failure.errorNumber(), bare);
    }

    public Finding as(Kind other) {
        return new Finding(other, at, number, message);
    }

    public boolean isError() {
        return kind == Kind.ERROR;
    }

    String withoutNumber() {
        return at + ": " + kind.prefix + message;
    }

    /** As {@code file:line:column: message}. */
    @Override
    public String toString() {
        return withoutNumber() + suffix(number);
    }

    private static String suffix(int number) {
        return number == 0 ? "" : " (error " + number + ")";
    }
}
