package io.parley.engine.script.ddl;

import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.PoisonHandling;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.script.grammar.TSqlParser.ActivationOptionContext;
import io.parley.engine.script.grammar.TSqlParser.NotificationContext;
import io.parley.engine.script.grammar.TSqlParser.PoisonOptionContext;
import io.parley.engine.script.grammar.TSqlParser.QualifiedNameContext;
import io.parley.engine.script.grammar.TSqlParser.QueueContext;
import io.parley.engine.script.grammar.TSqlParser.QueueOptionContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Guids;
import io.parley.engine.script.token.Lexeme;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the DDL of queues, and of the event notifications on them. */
final class QueueDdl {
    private static final int MAX_DELAY_SECONDS = 365 * 24 * 3600;

    private QueueDdl() {}

    static Queue create(QueueContext queue) {
        if (queue.upkeep != null) {
            throw ClauseReader.error(queue, 102, "Only ALTER QUEUE can " + queue.upkeep.getText() + "; take it out.");
        }
        return edit(queue).apply(Queue.named(ClauseReader.qualified(queue.qualifiedName())));
    }

    /** REBUILD, REORGANIZE and MOVE TO need the queue, and change nothing. */
    static Ddl alter(QueueContext queue) {
        if (queue.upkeep == null && queue.queueOption().isEmpty()) {
            throw ClauseReader.error(
                    queue, 102, "ALTER QUEUE changes nothing; add WITH and an option, such as STATUS = ON.");
        }
        UnaryOperator<Queue> edit = edit(queue);
        return Ddl.Alter.of(
                ObjectName.of(ClauseReader.qualified(queue.qualifiedName())),
                Queue.class,
                (old, around) -> edit.apply(old));
    }

    private static UnaryOperator<Queue> edit(QueueContext queue) {
        Map<String, QueueOptionContext> options = ClauseReader.options(queue.queueOption());
        Boolean status = ClauseReader.option(options, "STATUS", option -> ClauseReader.on(option.onOff()));
        Boolean retention = ClauseReader.option(options, "RETENTION", option -> ClauseReader.on(option.onOff()));
        boolean dropActivation = queue.queueOption().stream().anyMatch(option -> option.DROP() != null);
        UnaryOperator<Queue.Activation> activation = ClauseReader.option(options, "ACTIVATION", QueueDdl::activation);
        UnaryOperator<PoisonHandling> poison =
                ClauseReader.option(options, "POISON_MESSAGE_HANDLING", QueueDdl::poison);
        return old -> new Queue(
                old.queueName(),
                Objects.requireNonNullElse(status, old.enabled()),
                Boolean.TRUE.equals(status) ? null : old.disabledReason(),
                Objects.requireNonNullElse(retention, old.retention()),
                dropActivation ? null : activation == null ? old.activation() : activation.apply(activationOf(old)),
                poison == null ? old.poison() : poison.apply(old.poison()));
    }

    /** Without a clause a queue's readers run, so an ALTER that adds one without STATUS must not stop them. */
    private static Queue.Activation activationOf(Queue queue) {
        return Objects.requireNonNullElse(queue.activation(), Queue.Activation.UNRESTRICTED);
    }

    private static UnaryOperator<Queue.Activation> activation(QueueOptionContext clause) {
        Map<String, ActivationOptionContext> options = ClauseReader.options(clause.activationOption());
        Boolean status = ClauseReader.option(options, "STATUS", option -> ClauseReader.on(option.onOff()));
        String procedure = ClauseReader.option(options, "PROCEDURE_NAME", option -> procedure(option.qualifiedName()));
        Integer readers = ClauseReader.option(
                options, "MAX_QUEUE_READERS", option -> ClauseReader.whole(option.number(), 0, 32767, 0));
        String user =
                ClauseReader.option(options, options.containsKey("EXEC") ? "EXEC" : "EXECUTE", QueueDdl::executeAs);
        ActivationOptionContext rateOption = options.get("MAX_RATE");
        Rate rate = rateOption == null ? null : rate(rateOption);
        return old -> new Queue.Activation(
                Objects.requireNonNullElse(status, old.enabled()),
                ClauseReader.orKept(procedure, old.procedure()),
                ClauseReader.orKept(readers, old.maxReaders()),
                ClauseReader.orKept(user, old.executeAs()),
                rateOption == null ? old.maxRate() : rate);
    }

    private static @Nullable Rate rate(ActivationOptionContext option) {
        return option.NONE() != null
                ? null
                : new Rate(
                        ClauseReader.whole(option.number(), 1, Integer.MAX_VALUE, 0),
                        ClauseReader.constant(Rate.Period.class, option.period));
    }

    /** As SQL Server shows it: {@code [schema].[name]}. */
    private static String procedure(QualifiedNameContext qualified) {
        return ClauseReader.qualified(qualified).bracketed();
    }

    private static String executeAs(ActivationOptionContext option) {
        return option.string() == null
                ? ((Lexeme) option.getStop()).word
                : "'" + ClauseReader.text(option.string(), "A user's name", 128, 103) + "'";
    }

    private static UnaryOperator<PoisonHandling> poison(QueueOptionContext clause) {
        Map<String, PoisonOptionContext> options = ClauseReader.options(clause.poisonOption());
        Boolean status = ClauseReader.option(options, "STATUS", option -> ClauseReader.on(option.onOff()));
        Integer attempts = ClauseReader.option(
                options, "MAX_ATTEMPTS", option -> ClauseReader.whole(option.number(), 1, Integer.MAX_VALUE, 0));
        Duration delay = ClauseReader.option(options, "RETRY_DELAY", QueueDdl::seconds);
        Duration maxDelay = ClauseReader.option(options, "MAX_RETRY_DELAY", QueueDdl::seconds);
        PoisonHandling.Action action = ClauseReader.option(
                options, "ACTION", option -> ClauseReader.constant(PoisonHandling.Action.class, option.action));
        if (delay != null && maxDelay != null && delay.compareTo(maxDelay) > 0) {
            throw ClauseReader.error(
                    clause, 0, "RETRY_DELAY is above MAX_RETRY_DELAY; lower the one or raise the other.");
        }
        // The delay that is not given gives way to the one that is.
        return old -> new PoisonHandling(
                Objects.requireNonNullElse(status, old.enabled()),
                Objects.requireNonNullElse(attempts, old.maxAttempts()),
                delay != null
                        ? delay
                        : Collections.min(
                                List.of(old.retryDelay(), Objects.requireNonNullElse(maxDelay, old.retryDelay()))),
                maxDelay != null
                        ? maxDelay
                        : Collections.max(
                                List.of(old.maxRetryDelay(), Objects.requireNonNullElse(delay, Duration.ZERO))),
                Objects.requireNonNullElse(action, old.action()));
    }

    private static Duration seconds(PoisonOptionContext option) {
        String text = option.number().getText();
        if (!text.matches("\\d{0,9}(\\.\\d{0,18})?") || new BigDecimal(text).intValue() > MAX_DELAY_SECONDS) {
            throw ClauseReader.error(
                    option.number(),
                    0,
                    ClauseReader.keyword(option) + " must be from 0 to " + MAX_DELAY_SECONDS
                            + " seconds, such as 1 or 0.25.");
        }
        return Duration.ofMillis(new BigDecimal(text)
                .movePointRight(3)
                .setScale(0, RoundingMode.UP)
                .longValue());
    }

    static EventNotification notification(NotificationContext notification) {
        String broker = notification.broker.getText().strip();
        boolean here = broker.equalsIgnoreCase("current database");
        return new EventNotification(
                ClauseReader.name(notification.name()),
                ClauseReader.qualified(notification.qualifiedName()),
                notification.event().stream()
                        .map(event -> ClauseReader.constant(EventNotification.Event.class, event.getStart()))
                        .collect(Collectors.toSet()),
                ClauseReader.remoteService(notification.target),
                here
                        ? null
                        : Guids.parse(broker)
                                .orElseThrow(() -> ClauseReader.error(
                                        notification.broker,
                                        8413,
                                        "The broker after TO SERVICE must be 'current database' or a broker's id.")),
                notification.FAN_IN() != null);
    }
}
