package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.store.catalog.DefinitionTable.Items;
import io.parley.engine.store.catalog.DefinitionTable.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tables of topics and subscriptions. */
final class TopicTables {
    static final List<DefinitionTable<?, ?>> ALL = List.of(
            DefinitionTable.flat(TopicDefinition.class, "def_topic", "name, service_name, contract_name"),
            subscriptions());

    private TopicTables() {}

    private static DefinitionTable<Subscription, Map.Entry<String, String>> subscriptions() {
        return new DefinitionTable<>(
                Subscription.class,
                "def_subscription",
                "name, topic_name, service_name",
                subscription -> Values.of(subscription.name(), subscription.topic(), subscription.service()),
                (row, headers) -> new Subscription(
                        row.text(),
                        row.text(),
                        row.text(),
                        headers.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))),
                new Items<>(
                        "def_subscription_header",
                        "header_name, header_value",
                        subscription -> List.copyOf(subscription.headers().entrySet()),
                        header -> Values.of(header.getKey(), header.getValue()),
                        row -> Map.entry(row.text(), row.text())));
    }
}
