package io.parley.engine.script.batch;

import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.finding.Spelling;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.Statement;
import io.parley.engine.script.token.Lexeme;
import io.parley.engine.script.token.NestingLimit;
import io.parley.engine.script.token.Sqlcmd;
import io.parley.engine.script.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.antlr.v4.runtime.Token;

/** Reads the shape of a script: its batches, blocks and branches, and the routines that it skips whole. */
public final class BatchReader {
    private static final Set<String> NOT_A_BLOCK = Keywords.of("DIALOG CONVERSATION TRAN TRANSACTION DISTRIBUTED");
    private static final int SYNTAX = 102;

    private final Tokens in;
    private final HiddenDdl hidden;
    private final StatementReader statements;
    private final MemoryLimit memory;
    private boolean unfinished;

    public BatchReader(Tokens in, MemoryLimit memory, Consumer<Finding> findings) {
        this.in = in;
        this.memory = memory;
        this.hidden = new HiddenDdl(findings);
        this.statements = new StatementReader(findings);
    }

    /** Returns whether the text ended where more was due. What was read before a failure is in the list. */
    public boolean readInto(List<Script.Batch> batches) {
        while (!in.peek().is(Token.EOF)) {
            memory.addBatch(in.peek().at);
            List<Statement> read = new ArrayList<>();
            batches.add(new Script.Batch(read, 1, false));
            for (in.skipSemicolons(); !in.peek().endsBatch(); in.skipSemicolons()) {
                read.add(statement(0));
            }
            if (in.peek().is(TSqlParser.BATCH_END)) {
                batches.set(
                        batches.size() - 1,
                        new Script.Batch(List.copyOf(read), repeat(in.take().intact()), true));
            }
        }
        in.peek().intact();
        return unfinished;
    }

    private static int repeat(Lexeme go) {
        if (!go.getText().matches("\\d{1,9}")) {
            throw new ScriptException(
                    go.at,
                    SYNTAX,
                    go.unsetVariable != null
                            ? Sqlcmd.noValue(go.unsetVariable)
                            : "The count after GO must be a whole number.");
        }
        return Integer.parseInt(go.getText());
    }

    private Statement statement(int depth) {
        Lexeme first = in.peek();
        memory.addStatement(first.at);
        if (first.is("IF") || first.is("WHILE")) {
            return branch(depth + 1);
        }
        if (in.accept("BEGIN", "TRY")) {
            Statement body = block(first, depth + 1, "END", "TRY");
            in.skipSemicolons();
            Lexeme next = in.peek();
            Statement handler = in.accept("BEGIN", "CATCH")
                    ? block(next, depth + 1, "END", "CATCH")
                    : lacking(first, "BEGIN TRY has no BEGIN CATCH after its END TRY; add one.", body.holdsDdl());
            return new Statement(first.at, "BEGIN TRY", new Control.Try(body, handler));
        }
        if (first.is("BEGIN") && !NOT_A_BLOCK.contains(in.peek(1).word) && !misspelledDialog()) {
            return block(in.take().intact(), depth + 1, "END");
        }
        if (in.accept("ELSE")) {
            var condition =
                    new Expression.Unknown("This ELSE has no IF; put BEGIN and END around the statements before it.");
            return new Statement(first.at, "ELSE", new Control.If(condition, body(first, depth + 1), null));
        }
        if (endAhead()) {
            in.take();
            return broken(first, "This END has no BEGIN; take it out.", false);
        }
        if (StatementBoundaries.labelAhead(in)) {
            in.take();
            in.take();
            return new Statement(first.at, "A label", new Command.Foreign("A label is passed over.", true));
        }
        return routineAhead() ? routine() : simple();
    }

    private boolean misspelledDialog() {
        return in.peek(1).is(TSqlParser.WORD)
                && Spelling.nearest(in.peek(1).word, List.of("DIALOG", "CONVERSATION"))
                        .isPresent();
    }

    private boolean endAhead() {
        return in.sees("END") && !in.peek(1).is("CONVERSATION") && !misspelledDialog();
    }

    private Statement simple() {
        List<Lexeme> tokens = StatementBoundaries.take(in, memory);
        Statement statement = statements.read(tokens);
        memory.addContent(statement.command(), tokens);
        if (!(statement.command() instanceof Ddl)
                && !tokens.get(0).is("PRINT")
                && !tokens.get(0).is("RAISERROR")) {
            tokens.forEach(hidden::inString);
        }
        return statement;
    }

    private Statement branch(int depth) {
        List<Lexeme> head = StatementBoundaries.take(in, memory);
        Lexeme first = head.get(0);
        Expression condition = first.is("IF")
                ? statements.condition(head)
                : new Expression.Unknown(
                        "Loops are not run here; write a service program for this, or repeat a batch by GO and a count.");
        Statement then = body(first, depth);
        in.skipSemicolons();
        // An ELSE may yet follow.
        unfinished |= first.is("IF") && in.peek().is(Token.EOF);
        Statement otherwise = first.is("IF") && in.accept("ELSE") ? body(first, depth) : null;
        var branch = new Statement(first.at, first.word, new Control.If(condition, then, otherwise));
        memory.addContent(branch.command(), head);
        if (branch.holdsDdl()) {
            head.forEach(Lexeme::intact);
        }
        return branch;
    }

    private Statement body(Lexeme opener, int depth) {
        NestingLimit.check(depth, opener.at);
        in.skipSemicolons();
        return in.peek().endsBatch() || endAhead()
                ? lacking(opener, opener.word + " has no statement to run; add one, and put no GO in between.", false)
                : statement(in.sees("BEGIN") ? depth - 1 : depth);
    }

    private Statement block(Lexeme opener, int depth, String... closer) {
        NestingLimit.check(depth, opener.at);
        List<Statement> inner = new ArrayList<>();
        for (in.skipSemicolons(); !in.peek().endsBatch() && !endAhead(); in.skipSemicolons()) {
            inner.add(statement(depth));
        }
        if (!in.accept(closer)) {
            inner.add(lacking(
                    opener,
                    "This BEGIN is never closed; add " + String.join(" ", closer) + " before the batch ends.",
                    inner.stream().anyMatch(Statement::holdsDdl)));
        }
        return new Statement(opener.at, "BEGIN", new Control.Block(inner));
    }

    private boolean routineAhead() {
        return (in.sees("CREATE") || in.sees("ALTER")) && Keywords.ROUTINES.contains(routineKind());
    }

    private String routineKind() {
        return in.peek(in.sees("CREATE", "OR", "ALTER") ? 3 : 1).word;
    }

    /** A routine runs to the end of its batch. Counting BEGIN and END would trip on BEGIN DIALOG and CASE. */
    private Statement routine() {
        String label = in.peek().word + " " + (routineKind().equals("PROC") ? "PROCEDURE" : routineKind());
        ScriptPosition at = in.take().at;
        boolean inPermission = false;
        while (!in.peek().endsBatch()) {
            if (!inPermission) {
                hidden.inRoutine(in, at);
            }
            Lexeme token = in.take();
            inPermission = Keywords.PERMISSION_VERBS.contains(token.word) || token.is(TSqlParser.COMMA);
            hidden.inString(token);
        }
        unfinished |= in.peek().is(Token.EOF);
        String reason = label
                + " is not run, up to the next GO: Parley has no procedures, functions or triggers; write the logic in Java.";
        return new Statement(at, label.intern(), new Command.Foreign(reason.intern(), false));
    }

    private Statement lacking(Lexeme opener, String message, boolean matters) {
        unfinished |= in.peek().is(Token.EOF);
        return broken(opener, message, matters);
    }

    private static Statement broken(Lexeme at, String message, boolean matters) {
        return new Statement(
                at.at,
                at.word,
                new Command.Broken(new Finding(Finding.Kind.ERROR, at.at, SYNTAX, message), matters, null));
    }
}
