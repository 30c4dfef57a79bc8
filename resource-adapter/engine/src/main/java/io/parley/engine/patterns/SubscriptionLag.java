package io.parley.engine.patterns;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.store.patterns.DeferredMessageTable;
import java.util.Optional;

/** How many of its topic's messages a subscription has yet to be sent, or to pass over. */
public final class SubscriptionLag {
    private SubscriptionLag() {}

    /** Its progress is empty unless it is catching up. */
    public static long of(Operation op, Subscription subscription, Optional<CatchUp> progress) {
        int topicId = op.catalog().id(ObjectKind.TOPIC.key(subscription.topic()));
        return progress.map(op.storage().topicMessages()::count).orElse(0L)
                + op.storage()
                        .deferredMessages()
                        .count(DeferredMessageTable.subscriber(topicId, subscription.service()));
    }
}
