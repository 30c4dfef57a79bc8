package io.parley.engine.script.token;

import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import io.parley.internal.ExactText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Gives the tokens of a script as sqlcmd would pass them on: with variables filled in and {@code :r} followed. */
public final class Sqlcmd {
    private static final Pattern DIRECTIVE = Pattern.compile("(?s):(\\w++)\\h*+(.*)");
    private static final Pattern ARGUMENT =
            Pattern.compile("\\h*+(?:\"([^\"]*+(?:\"\"[^\"]*+){0,100}+)\"|(?!--)([^\\h]++))");

    private record Open(ScriptSource source, Scanner scanner) {}

    private record Filled(String text, @Nullable String unset) {}

    private final Deque<Open> open = new ArrayDeque<>();
    private final Deque<Lexeme> expanded = new ArrayDeque<>();
    private final Set<String> included = new HashSet<>();
    private final List<ScriptSource> includedSources = new ArrayList<>();
    private final List<ScriptSource> companions;
    private final SqlcmdVariables variables;
    private final Consumer<Finding> findings;
    private final String name;
    private long size;
    private ScriptPosition reached;
    private boolean batchIsOpen;
    private Script.Exit exit = Script.Exit.NEVER;
    private @Nullable Lexeme end;

    public Sqlcmd(
            ScriptSource source, List<ScriptSource> companions, SqlcmdVariables variables, Consumer<Finding> findings) {
        this.companions = companions;
        this.variables = variables;
        this.findings = findings;
        this.name = source.name();
        this.reached = ScriptPosition.startOf(name);
        enter(source);
    }

    /** The identities of the scripts that {@code :r} has named so far. */
    public Set<String> included() {
        return included;
    }

    public List<ScriptSource> includedSources() {
        return includedSources;
    }

    public Script.Exit exit() {
        return exit;
    }

    public Lexeme next() {
        Lexeme token = read();
        batchIsOpen = !token.endsBatch();
        return token;
    }

    private Lexeme read() {
        while (expanded.isEmpty()) {
            Lexeme token = end != null ? end : open.getFirst().scanner.next();
            reached = token.at;
            if (token.is(Token.EOF) && end == null && open.size() > 1) {
                open.removeFirst();
            } else if (token.is(TSqlParser.DIRECTIVE)) {
                follow(token.intact());
            } else if (token.getText().contains("$(")) {
                expand(token);
            } else {
                return token;
            }
        }
        return expanded.removeFirst();
    }

    private void expand(Lexeme token) {
        Filled filled = fill(token.getText());
        if (filled.unset != null || (token.word.isEmpty() && !token.is(TSqlParser.VARIABLE))) {
            // Between quotes a value stays text, whatever it holds.
            expanded.add(
                    new Lexeme(token.getType(), filled.text, token.at, filled.unset).withUndecoded(token.undecoded()));
            return;
        }
        var scanner = new Scanner(
                ScriptSource.of(token.at.file(), filled.text.getBytes(StandardCharsets.UTF_8), token.at.line()),
                findings);
        try {
            for (Lexeme part = scanner.next(); !part.is(Token.EOF); part = scanner.next()) {
                expanded.add(new Lexeme(part.getType(), part.getText(), token.at).withUndecoded(token.undecoded()));
            }
        } catch (UnclosedTextException e) {
            throw new ScriptException(
                    token.at,
                    0,
                    "The value of " + token.getText() + " opens a quote or a comment that it does not close.");
        }
    }

    private Filled fill(String text) {
        Matcher variable = Scanner.SQLCMD_VARIABLE.matcher(text);
        var filled = new StringBuilder();
        String unset = null;
        while (variable.find()) {
            String value = variables.get(variable.group(1));
            if (value == null) {
                unset = unset == null ? variable.group(1) : unset;
                value = variable.group();
            }
            for (ExactText rule : List.of(ExactText.FROM_SYSTEM, ExactText.STORED)) {
                ScriptException.requireExact(rule, "The value of " + variable.group(), value, reached);
            }
            grow(value.length() - variable.group().length());
            variable.appendReplacement(filled, Matcher.quoteReplacement(value));
        }
        return new Filled(variable.appendTail(filled).toString(), unset);
    }

    private void follow(Lexeme line) {
        Matcher directive = DIRECTIVE.matcher(line.getText());
        String command = directive.matches() ? directive.group(1).toLowerCase(Locale.ROOT) : "";
        String rest = command.isEmpty() ? "" : directive.group(2);
        switch (command) {
            case "setvar" -> setVariable(line.at, arguments(rest));
            case "r" -> include(line.at, fill(String.join("", arguments(rest))));
            case "exit", "quit" -> leave(line.at, command, plain(rest));
            case "reset" -> requireGo(line.at, command);
            case "on" -> onError(line.at, plain(rest));
            case "connect" ->
                refuse(
                        line.at,
                        ":connect would send what follows to another server; take it out, and give each broker a script of its own.");
            case "out" -> {
                if (!plain(rest).equals("stdout")) {
                    refuse(line.at, ":out is not offered; take it out, and redirect the command's output.");
                }
            }
            case "error", "perftrace", "xml", "list", "listvar", "help", "serverlist" ->
                findings.accept(Finding.of(
                        Finding.Kind.SKIPPED, line.at, "The sqlcmd command :" + command + " is passed over."));
            default ->
                refuse(line.at, "This sqlcmd command is not run, and what follows may depend on it; take it out.");
        }
    }

    /** What follows a command, in lower case and without blanks or a comment. */
    private String plain(String rest) {
        return String.join("", arguments(fill(rest).text)).replace(";", "").toLowerCase(Locale.ROOT);
    }

    private void leave(ScriptPosition at, String command, String rest) {
        if (rest.equals("()") && command.equals("exit")) {
            expanded.add(new Lexeme(TSqlParser.BATCH_END, "1", at));
        } else if (rest.isEmpty()) {
            requireGo(at, command);
        } else {
            refuse(at, "A query cannot give the exit code; write :exit(), or THROW for a failure.");
        }
        findings.accept(Finding.of(Finding.Kind.LEFT_OUT, at, "Nothing after this :" + command + " is run."));
        exit = Script.Exit.AT_ITS_END;
        end = new Lexeme(Token.EOF, "", at);
    }

    private void requireGo(ScriptPosition at, String command) {
        if (batchIsOpen) {
            refuse(
                    at,
                    "At :" + command + " sqlcmd drops the statements since the last GO;"
                            + " put GO after them, or take them out.");
        }
    }

    private void onError(ScriptPosition at, String rest) {
        if (rest.equals("errorexit")) {
            exit = Script.Exit.ON_ERROR;
        } else {
            refuse(at, "A script stops at its first failure; write :on error exit, and TRY around what may fail.");
        }
    }

    private void refuse(ScriptPosition at, String message) {
        findings.accept(Finding.of(Finding.Kind.ERROR, at, message));
        exit = Script.Exit.ON_ERROR;
    }

    private static List<String> arguments(String text) {
        List<String> arguments = new ArrayList<>();
        Matcher argument = ARGUMENT.matcher(text);
        while (argument.lookingAt()) {
            arguments.add(argument.group(1) != null ? argument.group(1).replace("\"\"", "\"") : argument.group(2));
            argument.region(argument.end(), text.length());
        }
        return arguments;
    }

    private void setVariable(ScriptPosition at, List<String> arguments) {
        if (arguments.isEmpty()) {
            throw new ScriptException(at, 0, ":setvar lacks a name; write :setvar name \"value\".");
        }
        Filled value = fill(String.join(" ", arguments.subList(1, arguments.size())));
        if (value.unset != null) {
            findings.accept(Finding.of(Finding.Kind.WARNING, at, noValue(value.unset)));
        }
        variables.set(arguments.get(0), arguments.size() == 1 || value.unset != null ? null : value.text);
    }

    private void include(ScriptPosition at, Filled path) {
        Optional<ScriptSource> found = open.getFirst().source.resolve(path.text, companions);
        if (found.isEmpty()) {
            findings.accept(Finding.of(
                    Finding.Kind.ERROR,
                    at,
                    path.unset != null
                            ? noValue(path.unset)
                            : "The file '" + path.text
                                    + "' that :r names is not there; give its path from this script's folder."));
            return;
        }
        String identity = found.get().identity();
        included.add(identity);
        includedSources.add(found.get());
        if (open.stream().anyMatch(outer -> outer.source.identity().equals(identity))) {
            throw new ScriptException(
                    at, 0, "'" + path.text + "' includes itself through :r; take one of the lines out.");
        }
        NestingLimit.check(open.size(), at);
        enter(found.get());
    }

    private void enter(ScriptSource source) {

        // Each file counts for something, or a few small ones that include each other twice would never end.
        grow(open.isEmpty() ? source.size() : Math.max(source.size(), 1024));
        open.addFirst(new Open(source, new Scanner(source, findings)));
    }

    private void grow(int characters) {
        size += characters;
        if (size > ScriptSource.MAX_SIZE) {
            throw ScriptSource.tooLarge(name);
        }
    }

    public static String noValue(String variable) {
        return "The variable $(" + variable + ") has no value; give it one by :setvar, by -v " + variable
                + "=VALUE, or in a server as a system property.";
    }
}
