package io.parley.engine.patterns;

import io.parley.BrokerException;
import io.parley.Message;
import io.parley.Topic;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.model.Limits;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Condition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.internal.ExactText;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A topic as applications see it. */
record TopicHandle(Dialogs dialogs, Subscribers subscribers, String name) implements Topic {
    @Override
    public void publishAll(List<Message> messages) {
        List<Message> all = Limits.batch(messages);
        dialogs.run(op -> {
            op.locks().enter();
            Catalog catalog = op.catalog();
            TopicDefinition topic = find(catalog);
            dialogs.permits().requireBeginning(op, topic.service(), null, topic.contract());
            int id = catalog.id(topic.key());
            List<Subscription> subscriptions = subscribers.of(catalog, topic);
            ChannelSend.post(
                    op,
                    topic.contract(),
                    all,
                    "\0topic " + id,
                    message -> subscriptions.stream()
                            .filter(subscription -> subscription.matches(message.headers(), op.now()))
                            .map(Subscription::service)
                            .distinct()
                            .map(service -> new ChannelAddress(topic.service(), service, topic.contract(), id))
                            .toList(),
                    topic.hasHistory() ? new Publication(op, id, subscriptions) : ChannelSend.Detour.NONE);
        });
    }

    @Override
    public void subscribe(String subscription, String service, Map<String, String> headers) {
        check("A subscription's name", subscription, 1, Subscription.MAX_NAME);
        dialogs.permits().requireControl(dialogs);
        String target = ChannelAddress.targetService(service);
        headers.forEach((header, value) -> {
            check("A header's name", header, 1, Subscription.MAX_HEADER);
            check("A header's value", value, 0, Subscription.MAX_VALUE);
        });
        List<Condition> conditions = headers.entrySet().stream()
                .<Condition>map(header -> Condition.Comparison.equal(header.getKey(), header.getValue()))
                .toList();
        new Definitions(dialogs)
                .change(catalog -> catalog.with(
                        new Subscription(subscription, find(catalog).name(), target, conditions, null)));
    }

    @Override
    public boolean unsubscribe(String subscription) {
        check("A subscription's name", subscription, 1, Subscription.MAX_NAME);
        dialogs.permits().requireControl(dialogs);
        var found = new AtomicBoolean();
        new Definitions(dialogs).change(catalog -> {
            ObjectKey key = Subscription.key(subscription, find(catalog).name());
            found.set(catalog.id(key) != 0);
            return found.get() ? catalog.without(key) : catalog;
        });
        return found.get();
    }

    @Override
    public String toString() {
        return "Topic[" + name + "]";
    }

    private TopicDefinition find(Catalog catalog) {
        return catalog.find(ObjectKind.TOPIC.key(name), TopicDefinition.class)
                .orElseThrow(() -> CallErrors.unknown(208, ObjectKind.TOPIC, name, catalog));
    }

    private static void check(String what, @Nullable String text, int least, int most) {
        if (text == null || text.length() < least || text.length() > most) {
            throw new BrokerException(what + " must be text of " + least + " to " + most + " characters.");
        }
        ExactText.STORED.require(what, text);
    }
}
