package io.parley.engine.model.view;

import static io.parley.engine.model.view.Terms.objectId;
import static io.parley.engine.model.view.Terms.stored;

import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import java.util.List;
import java.util.function.LongSupplier;

/** The views of topics and their subscriptions. */
public final class TopicViews {
    /** The count is read only where it is asked for. */
    public record Kept(TopicDefinition topic, LongSupplier messages) {}

    /** The lag is how many messages it has yet to be sent, or to pass over. */
    public record Following(Subscription subscription, boolean catchingUp, LongSupplier lag) {}

    public static final ViewDefinition<Kept> TOPICS = ViewDefinition.<Kept>view("topics")
            .column("name", row -> row.topic.name())
            .column("topic_id", objectId("id", row -> row.topic.key()))
            .exactName("from_service_name", stored("service_name", row -> row.topic.service()))
            .exactName("service_contract_name", stored("contract_name", row -> row.topic.contract()))
            .column("retention_minutes", row -> row.topic.retentionMinutes())
            .column("kept_messages", row -> row.messages.getAsLong());

    public static final ViewDefinition<Following> SUBSCRIPTIONS = ViewDefinition.<Following>view("subscriptions")
            .column("name", row -> row.subscription.name())
            .column("subscription_id", objectId("id", row -> row.subscription.key()))
            .column("topic_name", row -> row.subscription.topic())
            .exactName("to_service_name", stored("service_name", row -> row.subscription.service()))
            .column("is_catching_up", Following::catchingUp)
            .column("lag_messages", row -> row.lag.getAsLong());

    static final List<ViewDefinition<?>> ALL = List.of(TOPICS, SUBSCRIPTIONS);

    private TopicViews() {}
}
