package io.parley.engine.script.parse;

import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.grammar.TSqlParser.BeginDialogContext;
import io.parley.engine.script.grammar.TSqlParser.ConversationContext;
import io.parley.engine.script.grammar.TSqlParser.DialogOptionContext;
import io.parley.engine.script.grammar.TSqlParser.EndDialogContext;
import io.parley.engine.script.grammar.TSqlParser.GetGroupContext;
import io.parley.engine.script.grammar.TSqlParser.NameOrVariableContext;
import io.parley.engine.script.grammar.TSqlParser.PublishContext;
import io.parley.engine.script.grammar.TSqlParser.ReceiveContext;
import io.parley.engine.script.grammar.TSqlParser.SendContext;
import io.parley.engine.script.grammar.TSqlParser.WaitForContext;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Conversation;
import io.parley.engine.script.statement.Expression;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;

/** Turns the parse tree of a statement on dialogs into a command. */
public final class ConversationReader {
    private ConversationReader() {}

    public static Command read(ConversationContext statement) {
        Expression noWait = Expression.Literal.of(0);
        return switch (statement.getChild(ParserRuleContext.class, 0).getRuleIndex()) {
            case TSqlParser.RULE_beginDialog -> begin(statement.beginDialog());
            case TSqlParser.RULE_beginTimer ->
                new Conversation.Timer(
                        ExpressionReader.value(statement.beginTimer().value(0)),
                        ExpressionReader.value(statement.beginTimer().value(1)));
            case TSqlParser.RULE_send -> send(statement.send());
            case TSqlParser.RULE_publish -> publish(statement.publish());
            case TSqlParser.RULE_fire ->
                new Conversation.Fire(name(statement.fire().nameOrVariable()));
            case TSqlParser.RULE_receive -> receive(statement.receive(), noWait);
            case TSqlParser.RULE_getGroup -> getGroup(statement.getGroup(), noWait);
            case TSqlParser.RULE_waitFor -> waitFor(statement.waitFor());
            case TSqlParser.RULE_moveDialog ->
                new Conversation.Move(
                        ExpressionReader.value(statement.moveDialog().value(0)),
                        ExpressionReader.value(statement.moveDialog().value(1)));
            default -> end(statement.endDialog());
        };
    }

    private static Command begin(BeginDialogContext begin) {
        Map<String, DialogOptionContext> options = ClauseReader.options(begin.dialogOption());
        if (options.containsKey("RELATED_CONVERSATION") && options.containsKey("RELATED_CONVERSATION_GROUP")) {
            throw ClauseReader.error(
                    begin, 102, "A dialog joins one group; keep RELATED_CONVERSATION or RELATED_CONVERSATION_GROUP.");
        }
        Expression to = ExpressionReader.value(begin.to);
        if (to instanceof Expression.Column) {
            throw ClauseReader.error(
                    begin.to, 102, "The name after TO SERVICE is a string; write it in single quotes.");
        }
        Function<DialogOptionContext, Expression> value = option -> ExpressionReader.value(option.value());
        return new Conversation.Begin(
                begin.VARIABLE().getText(),
                name(begin.from),
                to,
                ExpressionReader.optional(begin.broker),
                begin.contractName == null ? null : name(begin.contractName),
                ClauseReader.option(options, "RELATED_CONVERSATION", value),
                ClauseReader.option(options, "RELATED_CONVERSATION_GROUP", value),
                ClauseReader.option(options, "LIFETIME", value),
                !Boolean.FALSE.equals(
                        ClauseReader.option(options, "ENCRYPTION", option -> ClauseReader.on(option.onOff()))));
    }

    private static Command send(SendContext send) {
        List<Expression> handles = send.handle().stream()
                .<Expression>map(handle -> handle.VARIABLE() != null
                        ? new Expression.Variable(handle.getText())
                        : Expression.Literal.of(handle.getText()))
                .toList();
        return new Conversation.Send(
                handles,
                send.nameOrVariable() == null ? null : name(send.nameOrVariable()),
                ExpressionReader.optional(send.body));
    }

    private static Command publish(PublishContext publish) {
        return new Conversation.Publish(
                name(publish.topicName),
                publish.type == null ? null : name(publish.type),
                ExpressionReader.optional(publish.body));
    }

    private static Command waitFor(WaitForContext wait) {
        if (wait.DELAY() != null) {
            return new Control.Delay(ExpressionReader.value(wait.value()));
        }
        Expression timeout = wait.value() == null ? Expression.Literal.of(-1) : ExpressionReader.value(wait.value());
        return wait.receive() != null ? receive(wait.receive(), timeout) : getGroup(wait.getGroup(), timeout);
    }

    private static Command receive(ReceiveContext receive, Expression timeout) {
        return new Conversation.Receive(
                QueryReader.top(receive.top()),
                QueryReader.items(receive.item()),
                ClauseReader.qualified(receive.qualifiedName()),
                receive.VARIABLE() == null ? null : receive.VARIABLE().getText(),
                receive.CONVERSATION_HANDLE() == null ? null : ExpressionReader.value(receive.value()),
                receive.CONVERSATION_GROUP_ID() == null ? null : ExpressionReader.value(receive.value()),
                timeout);
    }

    private static Command getGroup(GetGroupContext get, Expression timeout) {
        return new Conversation.GetGroup(
                get.VARIABLE().getText(), ClauseReader.qualified(get.qualifiedName()), timeout);
    }

    private static Command end(EndDialogContext end) {
        return new Conversation.End(
                ExpressionReader.value(end.dialog),
                ExpressionReader.optional(end.code),
                ExpressionReader.optional(end.description),
                end.CLEANUP() != null);
    }

    private static Expression name(NameOrVariableContext name) {
        if (name.string() != null) {
            return Expression.Literal.of(name.getText());
        }
        return name.name() == null
                ? new Expression.Variable(name.getText())
                : Expression.Literal.of(ClauseReader.reference(name.name()));
    }
}
