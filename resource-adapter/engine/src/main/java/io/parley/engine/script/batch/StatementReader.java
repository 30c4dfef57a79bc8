package io.parley.engine.script.batch;

import io.parley.engine.script.ddl.DdlReader;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.parse.ControlReader;
import io.parley.engine.script.parse.ConversationReader;
import io.parley.engine.script.parse.ExpressionReader;
import io.parley.engine.script.parse.StatementParser;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.Statement;
import io.parley.engine.script.token.Lexeme;
import io.parley.engine.script.token.Sqlcmd;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Decides what the tokens of one statement are, and has the grammar read those that Parley knows. */
final class StatementReader {
    private static final Set<String> CONVERSATION = Keywords.of("SEND PUBLISH FIRE RECEIVE GET MOVE END WAITFOR");
    private static final Set<String> CONTROL =
            Keywords.of("DECLARE SELECT PRINT COMMIT ROLLBACK THROW RAISERROR RETURN");

    private final Consumer<Finding> findings;

    /** A long script is mostly skipped statements of a few kinds, which share one command each to save memory. */
    private final Map<Command, Command> skipped = new HashMap<>();

    StatementReader(Consumer<Finding> findings) {
        this.findings = findings;
    }

    Statement read(List<Lexeme> tokens) {
        var head = new StatementTokens(tokens);
        Command command = command(head);
        Optional<Lexeme> unset = unset(tokens);
        Optional<Finding> undecoded = undecoded(tokens);
        if (undecoded.isPresent()) {
            command = withUndecoded(head, command, undecoded.get());
        } else if (unset.isPresent()) {
            Finding error = noValue(unset.get());
            boolean matters = command instanceof Ddl || (command instanceof Command.Broken && head.isBrokerDdl());
            if (!matters) {
                findings.accept(error.as(Finding.Kind.WARNING));
            }
            if (!(command instanceof Command.Foreign
                    || command instanceof Command.Use
                    || command instanceof Command.FlowChange
                    || command instanceof Control.SetOptions)) {
                command = new Command.Broken(error, matters, command);
            }
        }
        command = withVariables(command, tokens);
        return new Statement(
                tokens.get(0).at,
                head.label().intern(),
                command instanceof Command.Foreign ? skipped.computeIfAbsent(command, first -> first) : command);
    }

    /** Bytes that are no text do no harm to a statement that is skipped. */
    private static Command withUndecoded(StatementTokens head, Command command, Finding error) {
        if (head.isKnown() && (command instanceof Command.Foreign || command instanceof Command.Use)) {
            return command;
        }
        // Besides DDL, apply follows what sets a variable, and what decides whether later statements are run.
        boolean matters = !head.isKnown()
                || head.isBrokerDdl()
                || (command instanceof Control
                        && !ScriptContents.assigned(command).isEmpty())
                || command instanceof Command.FlowChange
                || command instanceof Control.SetOptions
                || command instanceof Control.Plain;
        return new Command.Broken(error, matters, null);
    }

    private static Optional<Finding> undecoded(List<Lexeme> tokens) {
        return tokens.stream().map(Lexeme::undecoded).filter(Objects::nonNull).findFirst();
    }

    private static Command withVariables(Command command, List<Lexeme> tokens) {
        List<String> variables = tokens.stream()
                .filter(token -> token.is(TSqlParser.VARIABLE))
                .map(Lexeme::getText)
                .toList();
        if (command instanceof Command.Broken broken) {
            return new Command.Broken(broken.error(), broken.matters(), broken.attempted(), variables);
        }
        return command instanceof Command.Foreign foreign
                ? new Command.Foreign(foreign.reason(), foreign.harmless(), variables, foreign.creates())
                : command;
    }

    /** Reads what follows IF. */
    Expression condition(List<Lexeme> head) {
        Optional<Finding> unreadable = undecoded(head).or(() -> unset(head).map(StatementReader::noValue));
        if (unreadable.isPresent()) {
            return new Expression.Unknown(unreadable.get().message());
        }
        try {
            return head.size() == 1
                    ? new Expression.Unknown("IF has no condition; add one.")
                    : ExpressionReader.expression(
                            StatementParser.parse(head.subList(1, head.size()), "IF", TSqlParser::condition)
                                    .expression());
        } catch (StatementParser.Mismatch e) {
            return new Expression.Unknown(beyond("This condition", e.error.at()));
        } catch (ScriptException e) {
            return new Expression.Unknown(Finding.error(head.get(0).at, e).message());
        }
    }

    private static Command command(StatementTokens head) {
        Optional<Command> foreign = ForeignStatements.recognize(head);
        if (foreign.isPresent()) {
            return foreign.get();
        }
        String verb = head.word(0);
        boolean transaction = head.word(1).startsWith("TRAN");
        if (head.isBrokerDdl()) {
            return parsed(
                    head,
                    true,
                    () -> DdlReader.read(StatementParser.parse(head.tokens(), head.label(), TSqlParser::definition)));
        }
        if (CONVERSATION.contains(verb) || (verb.equals("BEGIN") && !transaction)) {
            return parsed(
                    head,
                    true,
                    () -> ConversationReader.read(
                            StatementParser.parse(head.tokens(), head.label(), TSqlParser::conversation)));
        }
        if (CONTROL.contains(verb) || verb.equals("BEGIN") || verb.equals("SET")) {
            return parsed(
                    head,
                    false,
                    () -> ControlReader.read(StatementParser.parse(head.tokens(), head.label(), TSqlParser::control)));
        }
        return Keywords.misspelled(head.token(0), head.token(1))
                .<Command>map(meant -> {
                    Lexeme wrong = head.token(Keywords.DDL_VERBS.contains(verb) ? 1 : 0);
                    return new Command.Broken(
                            new Finding(
                                    Finding.Kind.ERROR,
                                    wrong.at,
                                    102,
                                    "Incorrect syntax near '" + wrong.getText() + "'; did you mean " + meant + "?"),
                            true,
                            null);
                })
                .orElseGet(() -> ForeignStatements.other(head));
    }

    private static Command parsed(StatementTokens head, boolean brokers, Supplier<Command> reader) {
        try {
            return reader.get();
        } catch (StatementParser.Mismatch e) {
            if (brokers && (head.isBrokerDdl() || !e.inExpression)) {
                return new Command.Broken(e.error, true, null);
            }
            // It may be good T-SQL, of which the grammar knows only a part.
            String reason =
                    e.error.message().contains("U+") ? e.error.message() : beyond("This " + head.label(), e.error.at());
            return new Command.Broken(
                    new Finding(Finding.Kind.ERROR, e.error.at(), e.error.number(), reason), false, null);
        } catch (ScriptException e) {
            return new Command.Broken(Finding.error(head.token(0).at, e), head.isBrokerDdl(), null);
        }
    }

    private static String beyond(String what, ScriptPosition at) {
        return what + " goes beyond the T-SQL that Parley reads, or is wrong, at line " + at.line() + ", column "
                + at.column() + "; Parley is no general SQL engine.";
    }

    private static Optional<Lexeme> unset(List<Lexeme> tokens) {
        return tokens.stream().filter(token -> token.unsetVariable != null).findFirst();
    }

    private static Finding noValue(Lexeme token) {
        return Finding.of(Finding.Kind.ERROR, token.at, Sqlcmd.noValue(String.valueOf(token.unsetVariable)));
    }
}
