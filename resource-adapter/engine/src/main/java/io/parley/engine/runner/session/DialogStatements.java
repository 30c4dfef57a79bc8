package io.parley.engine.runner.session;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.BrokerQueue;
import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.model.view.MessageViews;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.runner.query.Rows;
import io.parley.engine.runner.query.Value;
import io.parley.engine.runner.query.Variables;
import io.parley.engine.script.statement.Conversation;
import io.parley.engine.script.statement.DataType.Kind;
import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.Guids;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Runs the statements on dialogs, through the same API that applications use. */
record DialogStatements(
        LiveQueryContext context,
        Evaluator evaluator,
        Variables variables,
        Output output,
        SessionTransaction transaction) {
    /** Returns the statement's {@code @@ROWCOUNT}. */
    int run(Conversation statement) {
        if (statement instanceof Conversation.Receive receive) {
            return transaction.around(() -> receive(receive));
        } else if (statement instanceof Conversation.GetGroup get) {
            return transaction.around(() -> getGroup(get));
        } else if (statement instanceof Conversation.Begin begin) {
            begin(begin);
        } else if (statement instanceof Conversation.Send send) {
            Message message = message(send.type(), send.body());
            context.connection().send(send.handles().stream().map(this::dialog).toList(), message);
        } else if (statement instanceof Conversation.Publish publish) {
            context.connection()
                    .topic(required(publish.topic(), 208, "topic").text())
                    .publish(message(publish.type(), publish.body()));
        } else if (statement instanceof Conversation.Fire fire) {
            context.connection()
                    .admin()
                    .fire(required(fire.schedule(), 208, "schedule").text());
        } else if (statement instanceof Conversation.Move move) {
            dialog(move.handle())
                    .moveTo(required(move.group(), 8420, "conversation group").guid());
        } else if (statement instanceof Conversation.Timer timer) {
            dialog(timer.handle()).setTimer(Duration.ofSeconds(whole(timer.seconds(), 8410, "timeout")));
        } else {
            end((Conversation.End) statement);
        }
        return 0;
    }

    /** Passes on a result, unless it went into variables. Returns the number of its rows. */
    int show(Rows rows) {
        if (!rows.columns().isEmpty()) {
            output.result(rows.toTable());
        }
        return rows.rows().size();
    }

    private void begin(Conversation.Begin begin) {
        if (variables.type(begin.variable()).kind() != Kind.UNIQUEIDENTIFIER) {
            throw new BrokerException(
                    206, "The variable " + begin.variable() + " cannot hold a handle; declare it as UNIQUEIDENTIFIER.");
        }
        DialogBuilder dialog = context.connection()
                .newDialog(
                        required(begin.from(), 8421, "service").text(),
                        required(begin.to(), 8421, "service").text())
                .encryption(begin.encryption());
        if (begin.contract() != null) {
            dialog.contract(required(begin.contract(), 8417, "contract").text());
        }
        if (begin.lifetime() != null) {
            dialog.lifetime(Duration.ofSeconds(
                    required(begin.lifetime(), 8406, "lifetime").number()));
        }
        if (begin.relatedDialog() != null) {
            dialog.relatedTo(dialog(begin.relatedDialog()));
        }
        if (begin.relatedGroup() != null) {
            dialog.group(
                    required(begin.relatedGroup(), 8420, "conversation group").guid());
        }
        Value broker = begin.broker() == null ? Value.NULL : evaluator.value(begin.broker());
        if (!broker.isNull()) {
            dialog.brokerInstance(
                    broker.text().strip().equalsIgnoreCase("CURRENT DATABASE")
                            ? context.definitions().catalog().broker().id()
                            : Guids.parse(broker.text())
                                    .orElseThrow(
                                            () -> new BrokerException(
                                                    8413,
                                                    "The broker after TO SERVICE must be 'CURRENT DATABASE' or a broker's id.")));
        }
        variables.set(begin.variable(), Value.of(dialog.begin().handle()));
    }

    private Message message(@Nullable Expression type, @Nullable Expression body) {
        return Message.of(
                type == null
                        ? MessageTypes.DEFAULT
                        : required(type, 8428, "message type").text(),
                body(body));
    }

    /** Labelled, so that a service program can read as text what a script has sent. */
    private Body body(@Nullable Expression expression) {
        if (expression == null) {
            return Body.empty();
        }
        Value value = required(expression, 8433, "message body");
        Body body = Body.bytes(value.bytes());
        if (value.kind() == Kind.XML) {
            return body.withContentType("application/xml").withCharset(StandardCharsets.UTF_16LE);
        }
        return value.kind().isText()
                ? body.withCharset(value.kind() == Kind.VARCHAR ? StandardCharsets.UTF_8 : StandardCharsets.UTF_16LE)
                : body;
    }

    private int receive(Conversation.Receive receive) {
        // A mistake in the select list must show before any message is taken.
        deliver(receive, List.of(), false);
        BrokerQueue queue = context.brokerQueue(receive.queue());
        int most = evaluator.top(receive.top());
        Duration wait = timeout(receive.timeout());
        List<ReceivedMessage> messages = most == 0
                ? List.of()
                : receive.handle() != null
                        ? queue.receive(dialog(receive.handle()), most, wait)
                        : receive.group() != null
                                ? queue.receive(
                                        queue.group(required(receive.group(), 8420, "conversation group")
                                                .guid()),
                                        most,
                                        wait)
                                : queue.receive(most, wait);
        if (!messages.isEmpty()) {
            transaction.noteReceive();
        }
        try {
            deliver(receive, messages, true);
        } catch (RuntimeException e) {
            // Nobody has seen these messages, so a later COMMIT must not consume them.
            throw messages.isEmpty() ? e : context.dialogs().store().current().doom(e);
        }
        return messages.size();
    }

    private void deliver(Conversation.Receive receive, List<ReceivedMessage> messages, boolean shown) {
        Rows rows = evaluator.select(receive.items(), receive.queue(), context.received(receive.queue(), messages));
        if (receive.into() != null) {
            // A table that was declared for Service Broker's * lacks the columns that Parley adds.
            boolean all = receive.items().size() == 1 && receive.items().get(0).value() == null;
            variables.insert(
                    receive.into(),
                    rows,
                    all ? MessageViews.COLUMNS_UP_TO_THE_BODY : rows.columns().size());
        } else if (shown) {
            show(rows);
        }
    }

    private int getGroup(Conversation.GetGroup get) {
        variables.set(get.variable(), Value.NULL);
        Optional<UUID> group = context.brokerQueue(get.queue())
                .lockNextGroup(timeout(get.timeout()))
                .map(ConversationGroup::id);
        variables.set(get.variable(), Value.of(group.orElse(null)));
        return group.isPresent() ? 1 : 0;
    }

    private void end(Conversation.End end) {
        Dialog dialog = dialog(end.handle());
        if (end.cleanup()) {
            dialog.endWithCleanup();
        } else if (end.code() != null && end.description() != null) {
            dialog.endWithError(
                    whole(end.code(), 8419, "error code"),
                    required(end.description(), 8422, "description").text());
        } else {
            dialog.end();
        }
    }

    private Duration timeout(Expression expression) {
        int millis = whole(expression, 0, "timeout");
        if (millis < -1) {
            throw new BrokerException("A TIMEOUT is in milliseconds, or -1 for no end.");
        }
        return millis == -1 ? BrokerQueue.FOREVER : Duration.ofMillis(millis);
    }

    private Dialog dialog(Expression handle) {
        return context.connection()
                .dialog(required(handle, 8418, "conversation handle").guid());
    }

    private int whole(Expression expression, int errorNumber, String what) {
        return (int) required(expression, errorNumber, what).as(Kind.INT).number();
    }

    private Value required(Expression expression, int errorNumber, String what) {
        Value value = evaluator.value(expression);
        if (value.isNull()) {
            throw new BrokerException(
                    errorNumber,
                    "The " + what + (expression instanceof Expression.Variable variable ? " " + variable.name() : "")
                            + " is NULL; set it first, and remember that a RECEIVE which finds no message sets nothing.");
        }
        return value;
    }
}
