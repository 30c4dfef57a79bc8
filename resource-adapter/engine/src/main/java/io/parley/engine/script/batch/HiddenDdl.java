package io.parley.engine.script.batch;

import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.token.Lexeme;
import io.parley.engine.script.token.TextCursor;
import io.parley.engine.script.token.Tokens;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reports the broker's DDL where it will not be run: in a string, or in the body of a routine. */
final class HiddenDdl {
    private static final Pattern DDL = Pattern.compile("(?i)\\b(?:CREATE|ALTER|DROP)\\s++(?:"
            + Arrays.stream(ObjectKind.values())
                    .filter(kind -> kind != ObjectKind.PERMISSION && kind != ObjectKind.LOGIN)
                    .map(kind -> kind.words().replace(" ", "\\s++"))
                    .collect(Collectors.joining("|"))
            + ")\\b|\\bSET\\s++(?:ENABLE|DISABLE|NEW)_BROKER\\b|\\bGRANT\\s++(?:SEND|RECEIVE)\\b");

    private final Consumer<Finding> findings;

    HiddenDdl(Consumer<Finding> findings) {
        this.findings = findings;
    }

    void inString(Lexeme token) {
        // A bracket that is left open takes in the lines up to the next one that closes.
        if (!token.isString()
                && !(token.is(TSqlParser.QUOTED_NAME) && token.getText().lines().count() > 1)) {
            return;
        }
        String text = token.getText();
        Matcher ddl = DDL.matcher(text);
        var cursor = new TextCursor(token.at.file(), new StringReader(text), 1);
        int passed = 0;
        while (ddl.find()) {
            for (; passed < ddl.start(); passed++) {
                cursor.next();
            }
            ScriptPosition within = cursor.position();
            int column = within.line() == 1 ? token.at.column() : within.column();
            report(
                    new ScriptPosition(within.file(), token.at.line() + within.line() - 1, column),
                    ddl.group().toUpperCase(Locale.ROOT).replaceAll("\\s+", " ") + " inside "
                            + (token.isString() ? "a string" : "a quoted name")
                            + " is not run; write it as a statement of its own, with $(name) for what varies.");
        }
    }

    void inRoutine(Tokens in, ScriptPosition routine) {
        Keywords.ddlAhead(in)
                .ifPresent(kind -> report(
                        in.peek().at,
                        in.peek().word + " " + kind.words()
                                + " is not run, because it is inside the procedure, function or trigger of line "
                                + routine.line() + "; move it out, or end that with GO."));
    }

    private void report(ScriptPosition at, String message) {
        findings.accept(Finding.of(Finding.Kind.LEFT_OUT, at, message));
    }
}
