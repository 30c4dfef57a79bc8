package io.parley.engine.model.trend;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;

/**
 * What the broker did during some time. A queue in which nothing happened, and nothing waited, is left out.
 *
 * @param counted whether depths and ages were looked at
 * @param queues by their numbers, and all together under {@link #ALL_QUEUES}
 * @param pairs how many messages went between two services, either way
 */
public record Activity(boolean counted, Map<Integer, QueueActivity> queues, Map<ServicePair, Long> pairs) {
    /** No queue has this number. */
    public static final int ALL_QUEUES = 0;

    /** Other brokers choose the names of their services, so only the busiest pairs are kept. */
    public static final int MOST_PAIRS = 1000;

    public static final Activity NONE = new Activity(false, Map.of(), Map.of());

    public Activity {
        queues = queues.entrySet().stream()
                .filter(queue -> !queue.getValue().equals(QueueActivity.NONE))
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
        pairs = pairs.entrySet().stream()
                .filter(pair -> pair.getValue() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST_PAIRS)
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Adds the figures of all queues together to those of each. */
    public static Activity of(boolean counted, Map<Integer, QueueActivity> queues, Map<ServicePair, Long> pairs) {
        Map<Integer, QueueActivity> all = new HashMap<>(queues);
        all.put(ALL_QUEUES, queues.values().stream().reduce(QueueActivity.NONE, QueueActivity::beside));
        return new Activity(counted, all, pairs);
    }

    public QueueActivity queue(int queueId) {
        return queues.getOrDefault(queueId, QueueActivity.NONE);
    }

    public Activity merge(Activity other) {
        Map<Integer, QueueActivity> allQueues = new HashMap<>(queues);
        other.queues.forEach((id, queue) -> allQueues.merge(id, queue, QueueActivity::merge));
        Map<ServicePair, Long> allPairs = new HashMap<>(pairs);
        other.pairs.forEach((pair, messages) -> allPairs.merge(pair, messages, Long::sum));
        return new Activity(counted || other.counted, allQueues, allPairs);
    }

    /** What falls between two fractions of its time, if it was spread evenly. Parts that adjoin lose nothing. */
    public Activity part(double from, double to) {
        LongUnaryOperator share = count -> Math.round((double) count * to) - Math.round((double) count * from);
        Map<Integer, QueueActivity> someQueues = new HashMap<>(queues);
        someQueues.replaceAll((id, queue) -> queue.part(share));
        Map<ServicePair, Long> somePairs = new HashMap<>(pairs);
        somePairs.replaceAll((pair, messages) -> share.applyAsLong(messages));
        return new Activity(counted, someQueues, somePairs);
    }
}
