package io.parley.engine.script.batch;

import io.parley.engine.script.finding.Spelling;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.SessionOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads SET of session options. */
final class SetOptionReader {
    /** At most they turn one of Parley's errors into a NULL. The others concern tables, plans and what a client is told. */
    private static final Set<String> WITHOUT_EFFECT = Keywords.of("""
            ANSI_WARNINGS ARITHABORT ARITHIGNORE ANSI_NULL_DFLT_OFF ANSI_NULL_DFLT_ON ANSI_PADDING CONTEXT_INFO
            CURSOR_CLOSE_ON_COMMIT DATEFIRST DEADLOCK_PRIORITY FIPS_FLAGGER FORCEPLAN IDENTITY_INSERT NOCOUNT
            NO_BROWSETABLE OFFSETS QUERY_GOVERNOR_COST_LIMIT REMOTE_PROC_TRANSACTIONS RESULT_SET_CACHING STATISTICS""");

    private static final Map<String, SessionOption> BY_NAME =
            Stream.of(SessionOption.values()).collect(Collectors.toUnmodifiableMap(Enum::name, option -> option));

    private SetOptionReader() {}

    /** Reads a SET that is not of a variable: options with commas between them, and then their value. */
    static Command read(StatementTokens head) {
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
            } else if (option.impact() == SessionOption.Impact.OBEYED && !value.equals("ON") && !value.equals("OFF")) {
                return new Command.FlowChange("SET " + option + " takes ON or OFF.", false);
            } else if (option.impact() == SessionOption.Impact.EVERYTHING && !option.isUsual(value)) {
                return new Command.FlowChange(option.refusal(), false);
            } else {
                unusual.put(option, !option.isUsual(value));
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
                        meant -> new Command.FlowChange("SET has no such option; did you mean " + meant + "?", false))
                .orElseGet(
                        () -> new Command.Foreign("This SET is of no option that Parley knows; take it out.", false));
    }
}
