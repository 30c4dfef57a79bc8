package io.parley.engine.catalog;

import io.parley.engine.model.definition.Condition;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes what follows the name in the DDL of topics and subscriptions. */
final class TopicDdlWriter {
    private TopicDdlWriter() {}

    static String topic(TopicDefinition topic) {
        return " FROM SERVICE " + OptionList.name(topic.service()) + " ON CONTRACT " + OptionList.name(topic.contract())
                + (topic.hasHistory() ? " WITH RETENTION = " + retention(topic.retentionMinutes()) : "");
    }

    static String subscription(Subscription subscription) {
        Long start = subscription.startFrom();
        return " ON TOPIC " + OptionList.name(subscription.topic()) + " TO SERVICE "
                + OptionList.string(subscription.service())
                + (subscription.conditions().isEmpty() ? "" : " WHERE " + joined(subscription.conditions(), " AND "))
                + (start == null ? "" : " START FROM " + start(start));
    }

    private static String retention(int minutes) {
        TimeUnit unit = Stream.of(TimeUnit.DAYS, TimeUnit.HOURS)
                .filter(whole -> minutes % whole.toMinutes(1) == 0)
                .findFirst()
                .orElse(TimeUnit.MINUTES);
        return unit.convert(minutes, TimeUnit.MINUTES) + " " + unit;
    }

    private static String start(long time) {
        return time == Subscription.EARLIEST
                ? "EARLIEST"
                : OptionList.string(Instant.ofEpochMilli(time).toString());
    }

    private static String joined(List<Condition> parts, String word) {
        return parts.stream().map(TopicDdlWriter::condition).collect(Collectors.joining(word));
    }

    private static String condition(Condition condition) {
        if (condition instanceof Condition.Comparison it) {
            return OptionList.name(it.header()) + " " + it.operator().symbol() + " " + value(it);
        } else if (condition instanceof Condition.IsNull it) {
            return OptionList.name(it.header()) + " IS NULL";
        } else if (condition instanceof Condition.Not it) {
            return "NOT " + condition(it.negated());
        } else if (condition instanceof Condition.All it) {
            return "(" + joined(it.parts(), " AND ") + ")";
        }
        List<Condition> parts = ((Condition.Any) condition).parts();
        return asList(parts).orElseGet(() -> "(" + joined(parts, " OR ") + ")");
    }

    /** The parts of an OR as IN, if they all ask whether one header has a value. */
    private static Optional<String> asList(List<Condition> parts) {
        Set<String> headers = new HashSet<>();
        var values = new StringJoiner(", ", " IN (", ")");
        for (Condition part : parts) {
            if (!(part instanceof Condition.Comparison it && it.operator() == Condition.Operator.EQUAL)) {
                return Optional.empty();
            }
            headers.add(it.header());
            values.add(value(it));
        }
        return headers.size() == 1
                ? Optional.of(OptionList.name(headers.iterator().next()) + values)
                : Optional.empty();
    }

    private static String value(Condition.Comparison comparison) {
        return comparison.isNumber() ? comparison.value() : OptionList.string(comparison.value());
    }
}
