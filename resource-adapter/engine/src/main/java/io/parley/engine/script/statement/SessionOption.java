package io.parley.engine.script.statement;

import java.util.Set;

/** The options of SET that bear on the statements after it. */
public enum SessionOption {
    NOEXEC(Impact.OBEYED, "OFF"),
    XACT_ABORT(Impact.OBEYED, "OFF"),
    PARSEONLY(Impact.EVERYTHING, "OFF"),
    FMTONLY(Impact.EVERYTHING, "OFF"),
    SHOWPLAN_ALL(Impact.EVERYTHING, "OFF"),
    SHOWPLAN_TEXT(Impact.EVERYTHING, "OFF"),
    SHOWPLAN_XML(Impact.EVERYTHING, "OFF"),
    IMPLICIT_TRANSACTIONS(Impact.EVERYTHING, "OFF"),
    ANSI_DEFAULTS(Impact.EVERYTHING),
    DATEFORMAT(Impact.EVERYTHING, "MDY"),
    LANGUAGE(Impact.EVERYTHING, "US_ENGLISH", "ENGLISH"),
    ANSI_NULLS(Impact.VALUES, "ON"),
    CONCAT_NULL_YIELDS_NULL(Impact.VALUES, "ON"),
    NUMERIC_ROUNDABORT(Impact.VALUES, "OFF"),
    QUOTED_IDENTIFIER(Impact.VALUES, "ON"),
    ROWCOUNT(Impact.VALUES, "0"),
    TEXTSIZE(Impact.VALUES, "2147483647", "- 1"),
    LOCK_TIMEOUT(Impact.LOCKS, "- 1"),
    TRANSACTION(Impact.LOCKS, "ISOLATION LEVEL READ COMMITTED", "ISOLATION LEVEL READ UNCOMMITTED");

    /** What comes of an option that does not have its usual value. */
    public enum Impact {
        OBEYED,
        /** Whether and how any statement is run. */
        EVERYTHING,
        /** What queries and conditions give. */
        VALUES,
        /** What a statement waits for and sees of other transactions. That is nothing to DDL, which has its own lock. */
        LOCKS
    }

    private final Impact impact;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable set
    private final Set<String> usual;

    /** @param usual the values with which statements mean what they do in Parley */
    SessionOption(Impact impact, String... usual) {
        this.impact = impact;
        this.usual = Set.of(usual);
    }

    public Impact impact() {
        return impact;
    }

    /** Why a script that gives the option another value cannot go on. */
    public String refusal() {
        return "SET " + (this == TRANSACTION ? "TRANSACTION ISOLATION LEVEL" : name())
                + ", as it is written, would change what the statements after it do, and is not offered; take it out"
                + (this == IMPLICIT_TRANSACTIONS || this == ANSI_DEFAULTS ? ", and write BEGIN TRANSACTION." : ".");
    }

    /** Whether statements mean with this value, in upper case, what they do in Parley. */
    public boolean isUsual(String value) {
        return usual.contains(value);
    }
}
