package io.parley.engine.model.definition;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A SUBSCRIPTION. Its name is unique per topic.
 *
 * @param conditions what a message must meet, all of them, to match
 * @param startFrom the time from which it gets the topic's history, {@link #EARLIEST}, or null if it gets none
 */
public record Subscription(
        String name,
        String topic,
        String service,
        List<Condition> conditions,
        @Nullable Long startFrom) implements Definition {
    public static final long EARLIEST = 0;

    /** The longest name of a subscription. */
    public static final int MAX_NAME = 128;

    /** The longest name of a header in a condition. */
    public static final int MAX_HEADER = 256;

    /** The longest value in a condition. */
    public static final int MAX_VALUE = 4000;

    public Subscription {
        // Those that come from a map have no order of their own.
        conditions = conditions.stream().allMatch(Subscription::isTextEquality)
                ? conditions.stream()
                        .sorted(Comparator.comparing(condition -> ((Condition.Comparison) condition).header()))
                        .toList()
                : List.copyOf(conditions);
    }

    public static ObjectKey key(String name, String topic) {
        return ObjectKind.SUBSCRIPTION.key(topic + '\0' + name);
    }

    @Override
    public ObjectKey key() {
        return key(name, topic);
    }

    /** Whether it wants a message with these headers that was published at this time. */
    public boolean matches(Map<String, String> headers, long publishedAt) {
        return (startFrom == null || publishedAt >= startFrom)
                && new Condition.All(conditions).of(headers) == Condition.Truth.TRUE;
    }

    public static boolean isTextEquality(Condition condition) {
        return condition instanceof Condition.Comparison it
                && it.operator() == Condition.Operator.EQUAL
                && !it.isNumber();
    }
}
