package io.parley.engine.script;

import io.parley.engine.script.grammar.TSqlParser;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of SET that bear on the statements after it. */
public enum SessionOption {
    NOEXEC(Effect.OBEYED, "OFF"),
    XACT_ABORT(Effect.OBEYED, "OFF"),
    PARSEONLY(Effect.EVERYTHING, "OFF"),
    FMTONLY(Effect.EVERYTHING, "OFF"),
    SHOWPLAN_ALL(Effect.EVERYTHING, "OFF"),
    SHOWPLAN_TEXT(Effect.EVERYTHING, "OFF"),
    SHOWPLAN_XML(Effect.EVERYTHING, "OFF"),
    IMPLICIT_TRANSACTIONS(Effect.EVERYTHING, "OFF"),
    ANSI_DEFAULTS(Effect.EVERYTHING),
    DATEFORMAT(Effect.EVERYTHING, "MDY"),
    LANGUAGE(Effect.EVERYTHING, "US_ENGLISH", "ENGLISH"),
    ANSI_NULLS(Effect.VALUES, "ON"),
    CONCAT_NULL_YIELDS_NULL(Effect.VALUES, "ON"),
    NUMERIC_ROUNDABORT(Effect.VALUES, "OFF"),
    QUOTED_IDENTIFIER(Effect.VALUES, "ON"),
    ROWCOUNT(Effect.VALUES, "0"),
    TEXTSIZE(Effect.VALUES, "2147483647", "- 1"),
    LOCK_TIMEOUT(Effect.LOCKS, "- 1"),
    TRANSACTION(Effect.LOCKS, "ISOLATION LEVEL READ COMMITTED", "ISOLATION LEVEL READ UNCOMMITTED");

    /** What comes of an option that does not have its usual value. */
    public enum Effect {
        OBEYED,
        /** Whether and how any statement is run. */
        EVERYTHING,
        /** What queries and conditions give. */
        VALUES,
        /** What a statement waits for and sees of other transactions. That is nothing to DDL, which has its own lock. */
        LOCKS
    }

    /** At most they turn one of Parley's errors into a NULL. The others concern tables, plans and what a client is told. */
    private static final Set<String> WITHOUT_EFFECT = Words.of("""
            ANSI_WARNINGS ARITHABORT ARITHIGNORE ANSI_NULL_DFLT_OFF ANSI_NULL_DFLT_ON ANSI_PADDING CONTEXT_INFO
            CURSOR_CLOSE_ON_COMMIT DATEFIRST DEADLOCK_PRIORITY FIPS_FLAGGER FORCEPLAN IDENTITY_INSERT NOCOUNT
            NO_BROWSETABLE OFFSETS QUERY_GOVERNOR_COST_LIMIT REMOTE_PROC_TRANSACTIONS RESULT_SET_CACHING STATISTICS""");

    private static final Map<String, SessionOption> BY_NAME =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(Enum::name, option -> option));

    private final Effect effect;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable set
    private final Set<String> usual;

    /** @param usual the values with which statements mean what they do in Parley */
    SessionOption(Effect effect, String... usual) {
        this.effect = effect;
        this.usual = Set.of(usual);
    }

    public Effect effect() {
        return effect;
    }

    /** Why a script that gives the option another value cannot go on. */
    public String refusal() {
        return "SET " + (this == TRANSACTION ? "TRANSACTION ISOLATION LEVEL" : name())
                + ", as it is written, would change what the statements after it do, and is not offered; take it out"
                + (this == IMPLICIT_TRANSACTIONS || this == ANSI_DEFAULTS ? ", and write BEGIN TRANSACTION." : ".");
    }

    /** Reads a SET that is not of a variable: options with commas between them, and then their value. */
    static Command read(Head head) {
        List<String> names = new ArrayList<>();
        int next = 1;
        do {
            names.add(head.word(next).equals("TRAN") ? "TRANSACTION" : head.word(next));
            next += 2;
        } while (head.token(next - 1).is(TSqlParser.COMMA));
        String value = head.tokens().stream()
                .skip(next - 1)
                .map(token -> token.getText().toUpperCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
        Map<SessionOption, Boolean> unusual = new EnumMap<>(SessionOption.class);
        for (String name : names) {
            SessionOption option = BY_NAME.get(name);
            if (option == null) {
                if (!WITHOUT_EFFECT.contains(name)) {
                    return unknown(name);
                }
            } else if (option.effect == Effect.OBEYED && !value.equals("ON") && !value.equals("OFF")) {
                return new Command.Steering("SET " + option + " takes ON or OFF.", false);
            } else if (option.effect == Effect.EVERYTHING && !option.usual.contains(value)) {
                return new Command.Steering(option.refusal(), false);
            } else {
                unusual.put(option, !option.usual.contains(value));
            }
        }
        return unusual.isEmpty()
                ? new Command.Foreign("SET is passed over: the option changes nothing here.", true)
                : new Control.SetOptions(unusual);
    }

    /** It may as well be the tail of a statement about a table, such as {@code ON DELETE SET NULL}. */
    private static Command unknown(String name) {
        return Spelling.nearest(name, BY_NAME.keySet())
                .<Command>map(
                        meant -> new Command.Steering("SET has no such option; did you mean " + meant + "?", false))
                .orElseGet(
                        () -> new Command.Foreign("This SET is of no option that Parley knows; take it out.", false));
    }
}
