package io.parley.engine.script.parse;

import io.parley.engine.script.grammar.TSqlParser.ControlContext;
import io.parley.engine.script.grammar.TSqlParser.DeclarationContext;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Expression;
import java.util.List;

/** Turns the parse tree of a declaration, an assignment, a query or a transaction's verb into a command. */
public final class ControlReader {
    private ControlReader() {}

    public static Command read(ControlContext statement) {
        List<Expression> values =
                statement.value().stream().map(ExpressionReader::value).toList();
        return switch (ClauseReader.keyword(statement)) {
            case "DECLARE" ->
                new Control.Declare(statement.declaration().stream()
                        .map(ControlReader::declaration)
                        .toList());
            case "SET" -> assign(statement, values.get(0));
            case "SELECT" -> new Control.Select(QueryReader.query(statement.query()));
            case "PRINT" -> new Control.Print(values.get(0));
            case "THROW" -> new Control.Throw(values);
            case "RAISERROR" -> new Control.RaiseError(values);
            case "BEGIN" -> Control.Plain.BEGIN_TRANSACTION;
            default -> ClauseReader.constant(Control.Plain.class, statement.getStart());
        };
    }

    private static Command assign(ControlContext statement, Expression value) {
        String variable = statement.VARIABLE().getText();
        return new Control.Assign(
                variable,
                statement.operator == null
                        ? value
                        : Expression.Chain.of(new Expression.Variable(variable), statement.operator.getText(), value));
    }

    private static Control.Declaration declaration(DeclarationContext declaration) {
        List<Control.Declaration> columns = declaration.tableColumn().stream()
                .map(column -> new Control.Declaration(
                        ClauseReader.name(column.name()), ExpressionReader.type(column.dataType(), 1), null, List.of()))
                .toList();
        return new Control.Declaration(
                declaration.VARIABLE().getText(),
                declaration.dataType() == null ? null : ExpressionReader.type(declaration.dataType(), 1),
                ExpressionReader.optional(declaration.value()),
                columns);
    }
}
