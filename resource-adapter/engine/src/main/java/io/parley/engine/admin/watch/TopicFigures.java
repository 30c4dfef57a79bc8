package io.parley.engine.admin.watch;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.model.trend.ServicePair;
import io.parley.engine.patterns.SubscriptionLag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A topic, and how far behind its subscribers are.
 *
 * @param kept how many messages its history has
 */
public record TopicFigures(
        String name, String service, int retentionMinutes, long kept, List<SubscriptionFigures> subscriptions) {
    /**
     * A subscription.
     *
     * @param lag how many messages it has yet to be sent, or to pass over
     * @param waiting how many the topic's service has sent to the subscriber that have yet to be received or transmitted
     */
    public record SubscriptionFigures(
            String name, String service, boolean catchingUp, long lag, long waiting, long oldestAgeMillis) {}

    static List<TopicFigures> all(Operation op) {
        Catalog catalog = op.catalog();
        List<TopicDefinition> topics = catalog.all(ObjectKind.TOPIC, TopicDefinition.class);
        if (topics.isEmpty()) {
            return List.of();
        }
        Map<ServicePair, PairFigures> pairs =
                PairFigures.all(op).stream().collect(Collectors.toMap(PairFigures::pair, figures -> figures));
        Map<Integer, CatchUp> behind = op.storage().catchUps().all().stream()
                .collect(Collectors.toMap(CatchUp::subscriptionId, progress -> progress));
        Map<ObjectKey, List<Subscription>> byTopic = catalog.all(ObjectKind.SUBSCRIPTION, Subscription.class).stream()
                .sorted(Comparator.comparing(Subscription::name, String.CASE_INSENSITIVE_ORDER))
                .collect(Collectors.groupingBy(subscription -> ObjectKind.TOPIC.key(subscription.topic())));
        List<TopicFigures> all = new ArrayList<>();
        for (TopicDefinition topic : topics) {
            List<SubscriptionFigures> subscriptions = new ArrayList<>();
            for (Subscription it : byTopic.getOrDefault(topic.key(), List.of())) {
                Optional<CatchUp> progress = Optional.ofNullable(behind.get(catalog.id(it.key())));
                var pair = new ServicePair(topic.service(), it.service());
                PairFigures sent = pairs.getOrDefault(pair, PairFigures.idle(pair));
                subscriptions.add(new SubscriptionFigures(
                        it.name(),
                        it.service(),
                        progress.isPresent(),
                        SubscriptionLag.of(op, it, progress),
                        sent.waiting(),
                        sent.oldestAgeMillis()));
            }
            long kept = op.storage().topicMessages().count(catalog.id(topic.key()));
            all.add(new TopicFigures(topic.name(), topic.service(), topic.retentionMinutes(), kept, subscriptions));
        }
        all.sort(Comparator.comparing(TopicFigures::name, String.CASE_INSENSITIVE_ORDER));
        return all;
    }
}
