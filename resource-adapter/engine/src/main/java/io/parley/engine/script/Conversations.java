package io.parley.engine.script;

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
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;

/** Turns the parse tree of a statement on dialogs into a command. */
final class Conversations {
    private Conversations() {}

    static Command read(ConversationContext statement) {
        Expression noWait = Expression.Literal.of(0);
        return switch (statement.getChild(ParserRuleContext.class, 0).getRuleIndex()) {
            case TSqlParser.RULE_beginDialog -> begin(statement.beginDialog());
            case TSqlParser.RULE_beginTimer ->
                new Conversation.Timer(
                        Expressions.value(statement.beginTimer().value(0)),
                        Expressions.value(statement.beginTimer().value(1)));
            case TSqlParser.RULE_send -> send(statement.send());
            case TSqlParser.RULE_publish -> publish(statement.publish());
            case TSqlParser.RULE_fire ->
                new Conversation.Fire(name(statement.fire().nameOrVariable()));
            case TSqlParser.RULE_receive -> receive(statement.receive(), noWait);
            case TSqlParser.RULE_getGroup -> getGroup(statement.getGroup(), noWait);
            case TSqlParser.RULE_waitFor -> waitFor(statement.waitFor());
            case TSqlParser.RULE_moveDialog ->
                new Conversation.Move(
                        Expressions.value(statement.moveDialog().value(0)),
                        Expressions.value(statement.moveDialog().value(1)));
            default -> end(statement.endDialog());
        };
    }

    private static Command begin(BeginDialogContext begin) {
        Map<String, DialogOptionContext> options = Parts.options(begin.dialogOption());
        if (options.containsKey("RELATED_CONVERSATION") && options.containsKey("RELATED_CONVERSATION_GROUP")) {
            throw Parts.error(
                    begin, 102, "A dialog joins one group; keep RELATED_CONVERSATION or RELATED_CONVERSATION_GROUP.");
        }
        Expression to = Expressions.value(begin.to);
        if (to instanceof Expression.Column) {
            throw Parts.error(begin.to, 102, "The name after TO SERVICE is a string; write it in single quotes.");
        }
        Function<DialogOptionContext, Expression> value = option -> Expressions.value(option.value());
        return new Conversation.Begin(
                begin.VARIABLE().getText(),
                name(begin.from),
                to,
                Expressions.optional(begin.broker),
                begin.contractName == null ? null : name(begin.contractName),
                Parts.option(options, "RELATED_CONVERSATION", value),
                Parts.option(options, "RELATED_CONVERSATION_GROUP", value),
                Parts.option(options, "LIFETIME", value),
                !Boolean.FALSE.equals(Parts.option(options, "ENCRYPTION", option -> Parts.on(option.onOff()))));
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
                Expressions.optional(send.body));
    }

    private static Command publish(PublishContext publish) {
        return new Conversation.Publish(
                name(publish.topicName),
                publish.type == null ? null : name(publish.type),
                Expressions.optional(publish.body));
    }

    private static Command waitFor(WaitForContext wait) {
        if (wait.DELAY() != null) {
            return new Control.Delay(Expressions.value(wait.value()));
        }
        Expression timeout = wait.value() == null ? Expression.Literal.of(-1) : Expressions.value(wait.value());
        return wait.receive() != null ? receive(wait.receive(), timeout) : getGroup(wait.getGroup(), timeout);
    }

    private static Command receive(ReceiveContext receive, Expression timeout) {
        return new Conversation.Receive(
                Queries.top(receive.top()),
                Queries.items(receive.item()),
                Parts.qualified(receive.qualifiedName()),
                receive.VARIABLE() == null ? null : receive.VARIABLE().getText(),
                receive.CONVERSATION_HANDLE() == null ? null : Expressions.value(receive.value()),
                receive.CONVERSATION_GROUP_ID() == null ? null : Expressions.value(receive.value()),
                timeout);
    }

    private static Command getGroup(GetGroupContext get, Expression timeout) {
        return new Conversation.GetGroup(get.VARIABLE().getText(), Parts.qualified(get.qualifiedName()), timeout);
    }

    private static Command end(EndDialogContext end) {
        return new Conversation.End(
                Expressions.value(end.dialog),
                Expressions.optional(end.code),
                Expressions.optional(end.description),
                end.CLEANUP() != null);
    }

    private static Expression name(NameOrVariableContext name) {
        if (name.string() != null) {
            return Expression.Literal.of(name.getText());
        }
        return name.name() == null
                ? new Expression.Variable(name.getText())
                : Expression.Literal.of(DialogDdl.reference(name.name()));
    }
}
