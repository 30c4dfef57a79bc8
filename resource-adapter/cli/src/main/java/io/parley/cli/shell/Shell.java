package io.parley.cli.shell;

import io.parley.BrokerException;
import io.parley.cli.output.Streams;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.SessionOption;
import io.parley.engine.script.statement.Statement;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers lines until they end a statement, and runs them. A failure ends neither the session nor its transaction,
 * unless the lines that follow count on what failed and no person is there to see it.
 */
public final class Shell {
    private static final Pattern LEAVE = Pattern.compile("(?i)(exit|quit)\\s*;?");
    private static final Pattern HELP = Pattern.compile("(?i):?help\\s*;?|\\?");
    private static final Pattern GO = Pattern.compile("(?im)^\\s*GO\\b");
    private static final Pattern ENDS_STATEMENT = Pattern.compile("(?m);\\s*+(?:--.*)?\\s*\\z|\\A\\s*+:");
    private static final int LONG_STATEMENT = 64 * 1024;
    private static final String GUIDE = """
            A line that ends with ; runs, unless a block, a string or an IF is still open. GO runs all, and forgets the variables.
              SELECT * FROM sys.services;     SELECT COUNT(*) FROM MyQueue;     RECEIVE TOP (1) * FROM MyQueue;
              :r FILE runs a file, :setvar NAME VALUE sets $(NAME), :reset drops what is typed, and exit leaves.
            Tab completes, Up recalls, Ctrl-R searches, and Ctrl-C cancels. A * in the prompt is an open transaction.""";

    private final Prompt prompt;
    private final ShellSession session;
    private final SqlcmdVariables variables;
    private final Charset encoding;
    private final Streams streams;
    private final StringBuilder typed = new StringBuilder();
    private int firstLine = 1;
    private int lengthFoundOpen;
    private boolean clean = true;
    private boolean exitsOnError;
    private boolean exited;

    public Shell(Prompt prompt, ShellSession session, SqlcmdVariables variables, Charset encoding, Streams streams) {
        this.encoding = encoding;
        this.prompt = prompt;
        this.session = session;
        this.variables = variables;
        this.streams = streams;
    }

    /** Returns whether everything succeeded. */
    public boolean run() {
        try {
            for (String line = next(); line != null && !leaves(line); line = next()) {
                take(line);
            }
            runTyped();
            if (session.inTransaction()) {
                streams.report("parley: The open transaction is rolled back.");
                clean = false;
            }
            return clean;
        } finally {
            session.rollBack();
        }
    }

    private @Nullable String next() {
        if (exited) {
            return null;
        }
        return prompt.readLine(!typed.isEmpty() ? "     -> " : session.inTransaction() ? "parley*> " : "parley> ");
    }

    /** A bare exit is the shell's own, and runs what has been typed. With a colon it is sqlcmd's, which does not. */
    private boolean leaves(String line) {
        return LEAVE.matcher(line.strip()).matches()
                && read(variables.copy()).findings().stream().noneMatch(Finding::isError);
    }

    private void take(String line) {
        boolean asksForHelp = typed.isEmpty() && HELP.matcher(line.strip()).matches();
        boolean dropped = asksForHelp
                || (typed.isEmpty() && line.isBlank())
                || line.strip().equalsIgnoreCase(Prompt.RESET);
        typed.append(line).append('\n');
        if (asksForHelp) {
            GUIDE.lines().forEach(streams::report);
        }
        if (dropped) {
            forget();
        } else if (GO.matcher(line).find() || (ENDS_STATEMENT.matcher(line).find() && worthAnotherLook())) {
            Script script = read(variables.copy());
            if (script.exit() != Script.Exit.AT_ITS_END && (script.unfinished() || session.waitsForMore(script))) {
                lengthFoundOpen = typed.length();
            } else {
                runTyped();
            }
        }
    }

    /** Reading a very long block again at each of its semicolons would take quadratic time. */
    private boolean worthAnotherLook() {
        return lengthFoundOpen < LONG_STATEMENT || typed.length() > 2 * lengthFoundOpen;
    }

    private void runTyped() {
        Script script = read(variables.copy());
        exited = script.exit() == Script.Exit.AT_ITS_END;
        exitsOnError |= script.exit() == Script.Exit.ON_ERROR;
        try {
            session.feed(source(), variables);
        } catch (BrokerException e) {
            Thread.interrupted();
            clean = false;
            streams.report(e);
            if (!streams.terminal() && (exitsOnError || spoilsTheRest(script))) {
                streams.report("parley: The rest of the input is not run.");
                exited = true;
            }
            if (session.isDoomed()) {
                session.rollBack();
                streams.report("parley: The transaction could not go on, and is rolled back.");
            }
        }
        forget();
    }

    /** Whether the lines after a failed script would run where they should not, or outside their transaction. */
    private boolean spoilsTheRest(Script failed) {
        List<Statement> statements = failed.batches().stream()
                .flatMap(batch -> batch.flattened().stream())
                .toList();
        return session.isDoomed()
                || (!session.inTransaction() && leavesTransactionOpen(statements))
                || statements.stream().anyMatch(statement -> statement.spoilsTheRest() || setsNoExec(statement));
    }

    private static boolean leavesTransactionOpen(List<Statement> statements) {
        var commands = statements.stream().map(Statement::command).toList();
        return commands.lastIndexOf(Control.Plain.BEGIN_TRANSACTION)
                > Math.max(commands.lastIndexOf(Control.Plain.COMMIT), commands.lastIndexOf(Control.Plain.ROLLBACK));
    }

    private static boolean setsNoExec(Statement statement) {
        return statement.command() instanceof Control.SetOptions set && set.changes(SessionOption.NOEXEC);
    }

    private Script read(SqlcmdVariables values) {
        return ScriptReader.read(source(), values);
    }

    private ScriptSource source() {
        // The mark says how what was typed is read, so the encoding is left to the files that :r names.
        byte[] marked = ("\uFEFF" + typed).getBytes(StandardCharsets.UTF_8);
        return ScriptSource.typed("stdin", marked, firstLine).withEncoding(encoding);
    }

    private void forget() {
        firstLine += (int) typed.chars().filter(c -> c == '\n').count();
        typed.setLength(0);
        lengthFoundOpen = 0;
    }
}
