package io.parley.engine.script.statement;

import io.parley.engine.model.definition.QueueName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that works on dialogs. A null part was left out. */
public interface Conversation extends Command {
    /** BEGIN DIALOG. */
    record Begin(
            String variable,
            Expression from,
            Expression to,
            @Nullable Expression broker,
            @Nullable Expression contract,
            @Nullable Expression relatedDialog,
            @Nullable Expression relatedGroup,
            @Nullable Expression lifetime,
            boolean encryption)
            implements Conversation {}

    /** SEND. */
    record Send(
            List<Expression> handles,
            @Nullable Expression type,
            @Nullable Expression body) implements Conversation {}

    /** PUBLISH. */
    record Publish(
            Expression topic,
            @Nullable Expression type,
            @Nullable Expression body) implements Conversation {}

    /**
     * RECEIVE.
     *
     * @param timeout in milliseconds: 0 without WAITFOR, and -1 for no end
     */
    record Receive(
            @Nullable Expression top,
            List<Query.Item> items,
            QueueName queue,
            @Nullable String into,
            @Nullable Expression handle,
            @Nullable Expression group,
            Expression timeout)
            implements Conversation {}

    /** GET CONVERSATION GROUP, with a timeout as for RECEIVE. */
    record GetGroup(String variable, QueueName queue, Expression timeout) implements Conversation {}

    /** FIRE SCHEDULE. */
    record Fire(Expression schedule) implements Conversation {}

    /** MOVE CONVERSATION. */
    record Move(Expression handle, Expression group) implements Conversation {}

    /** BEGIN CONVERSATION TIMER. */
    record Timer(Expression handle, Expression seconds) implements Conversation {}

    /** END CONVERSATION. */
    record End(
            Expression handle,
            @Nullable Expression code,
            @Nullable Expression description,
            boolean cleanup) implements Conversation {}
}
