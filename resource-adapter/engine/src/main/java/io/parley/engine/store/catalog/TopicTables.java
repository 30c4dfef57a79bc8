package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.store.catalog.DefinitionTable.Items;
import io.parley.engine.store.catalog.DefinitionTable.Values;
import java.util.List;

/** The tables of topics and subscriptions. */
final class TopicTables {
    static final List<DefinitionTable<?, ?>> ALL = List.of(
            DefinitionTable.flat(
                    TopicDefinition.class, "def_topic", "name, service_name, contract_name, retention_minutes"),
            subscriptions());

    private TopicTables() {}

    private static DefinitionTable<Subscription, ConditionRow> subscriptions() {
        return new DefinitionTable<>(
                Subscription.class,
                "def_subscription",
                "name, topic_name, service_name, start_from",
                it -> Values.of(it.name(), it.topic(), it.service(), it.startFrom()),
                (row, steps) -> new Subscription(
                        row.text(), row.text(), row.text(), ConditionRow.conditions(steps), row.numberOrNull()),
                new Items<>(
                        "def_subscription_header",
                        "operator, header_name, header_value, is_number",
                        subscription -> ConditionRow.of(subscription.conditions()),
                        step -> Values.of(step.operator(), step.header(), step.value(), step.isNumber()),
                        row -> new ConditionRow(row.text(), row.text(), row.text(), row.flag())));
    }
}
