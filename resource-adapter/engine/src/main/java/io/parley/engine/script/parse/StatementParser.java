package io.parley.engine.script.parse;

import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.grammar.TSqlParser.ItemContext;
import io.parley.engine.script.grammar.TSqlParser.ValueContext;
import io.parley.engine.script.token.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Runs the grammar on the tokens of one statement, and stops at the first that does not fit. */
public final class StatementParser extends BailErrorStrategy {
    /** The tokens do not fit the grammar. */
    public static final class Mismatch extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public final transient Finding error;

        /** Whether the place is in or just after an expression, of which T-SQL has more kinds than the grammar. */
        public final boolean inExpression;

        private Mismatch(Finding error, boolean inExpression) {
            super(error.message(), null, false, false);
            this.error = error;
            this.inExpression = inExpression;
        }
    }

    private final List<Lexeme> tokens;
    private final String label;
    private final List<Integer> choices = new ArrayList<>();
    private int choicesAt = -1;

    private StatementParser(List<Lexeme> tokens, String label) {
        this.tokens = tokens;
        this.label = label;
    }

    public static <T> T parse(List<Lexeme> statement, String label, Function<TSqlParser, T> rule) {
        List<Lexeme> tokens = new ArrayList<>(statement);
        Lexeme last = statement.get(statement.size() - 1);
        tokens.add(new Lexeme(Token.EOF, "", last.at));
        var parser = new TSqlParser(new CommonTokenStream(new ListTokenSource(tokens)));
        parser.removeErrorListeners();
        parser.setErrorHandler(new StatementParser(tokens, label));
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        return rule.apply(parser);
    }

    /** Called before each optional part. Those passed by at a token tell what else could have stood there. */
    @Override
    public void sync(Parser parser) {
        int index = parser.getCurrentToken().getTokenIndex();
        if (index != choicesAt) {
            choices.clear();
            choicesAt = index;
        }
        choices.add(parser.getState());
    }

    @Override
    public void reportError(Parser parser, RecognitionException e) {
        throw mismatch(parser, e);
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw mismatch(parser, new InputMismatchException(parser));
    }

    private Mismatch mismatch(Parser parser, RecognitionException e) {
        int index = e.getOffendingToken().getTokenIndex();
        var expected = new IntervalSet();
        boolean inExpression = false;
        if (index == parser.getCurrentToken().getTokenIndex()) {
            expected.addAll(e.getExpectedTokens());
        }
        for (int state : index == choicesAt ? choices : List.<Integer>of()) {
            expected.addAll(parser.getATN().nextTokens(parser.getATN().states.get(state)));
            inExpression |= parser.getATN().states.get(state).ruleIndex == TSqlParser.RULE_value;
        }
        for (ParserRuleContext rule = parser.getContext(); rule != null; rule = rule.getParent()) {
            inExpression |= rule instanceof ValueContext || rule instanceof ItemContext;
        }
        Lexeme found = tokens.get(index);
        boolean plainlyWrong = found.is(Token.EOF)
                || (found.is(TSqlParser.WORD)
                        && !tokens.get(0).is("RECEIVE")
                        && !tokens.get(0).is("WAITFOR"));
        String message = new SyntaxAdvice(tokens, index, expected).about(label);
        return new Mismatch(new Finding(Finding.Kind.ERROR, found.at, 102, message), inExpression && !plainlyWrong);
    }
}
