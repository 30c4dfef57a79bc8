package io.parley.engine.script;

import io.parley.engine.script.grammar.TSqlParser;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Decides what the tokens of one statement are, and has the grammar read those that Parley knows. */
final class Statements {
    private static final Set<String> CONVERSATION = Words.of("SEND PUBLISH FIRE RECEIVE GET MOVE END WAITFOR");
    private static final Set<String> CONTROL = Words.of("DECLARE SELECT PRINT COMMIT ROLLBACK THROW RAISERROR RETURN");

    private final Consumer<Finding> findings;

    Statements(Consumer<Finding> findings) {
        this.findings = findings;
    }

    Statement read(List<Lexeme> tokens) {
        var head = new Head(tokens);
        Command command = command(head);
        Optional<Lexeme> unset = unset(tokens);
        if (unset.isPresent()) {
            Finding error = noValue(unset.get());
            boolean matters = command instanceof Ddl || (command instanceof Command.Broken && head.isBrokerDdl());
            if (!matters) {
                findings.accept(error.as(Finding.Kind.WARNING));
            }
            if (!(command instanceof Command.Foreign
                    || command instanceof Command.Use
                    || command instanceof Command.Steering
                    || command instanceof Control.SetOptions)) {
                command = new Command.Broken(error, matters, command);
            }
        }
        return new Statement(tokens.get(0).at, head.label(), withVariables(command, tokens));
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
                ? new Command.Foreign(foreign.reason(), foreign.harmless(), variables)
                : command;
    }

    /** Reads what follows IF. */
    Expression condition(List<Lexeme> head) {
        Optional<Lexeme> unset = unset(head);
        if (unset.isPresent()) {
            return new Expression.Unknown(noValue(unset.get()).message());
        }
        try {
            return head.size() == 1
                    ? new Expression.Unknown("IF has no condition; add one.")
                    : Expressions.expression(Grammar.parse(head.subList(1, head.size()), "IF", TSqlParser::condition)
                            .expression());
        } catch (Grammar.Mismatch e) {
            return new Expression.Unknown(beyond("This condition", e.error.at()));
        } catch (ScriptException e) {
            return new Expression.Unknown(Finding.error(head.get(0).at, e).message());
        }
    }

    private static Command command(Head head) {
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
                    () -> DdlReader.read(Grammar.parse(head.tokens(), head.label(), TSqlParser::definition)));
        }
        if (CONVERSATION.contains(verb) || (verb.equals("BEGIN") && !transaction)) {
            return parsed(
                    head,
                    true,
                    () -> Conversations.read(Grammar.parse(head.tokens(), head.label(), TSqlParser::conversation)));
        }
        if (CONTROL.contains(verb) || verb.equals("BEGIN") || verb.equals("SET")) {
            return parsed(
                    head, false, () -> Controls.read(Grammar.parse(head.tokens(), head.label(), TSqlParser::control)));
        }
        return Words.misspelled(head.token(0), head.token(1))
                .<Command>map(meant -> {
                    Lexeme wrong = head.token(Words.DDL_VERBS.contains(verb) ? 1 : 0);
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

    private static Command parsed(Head head, boolean brokers, Supplier<Command> reader) {
        try {
            return reader.get();
        } catch (Grammar.Mismatch e) {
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

    private static String beyond(String what, Position at) {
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
