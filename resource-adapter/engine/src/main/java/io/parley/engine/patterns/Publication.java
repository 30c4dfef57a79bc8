package io.parley.engine.patterns;

import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Payload;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.store.patterns.TopicMessageTable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one call of publish does for a topic with history.
 *
 * <p>It locks each key in the topic before it draws its place, so the places of one key are in the order of their commits.
 * A copy for a subscriber that may have yet to be sent older messages of its key is deferred, and {@link CatchingUp} sends
 * it in its turn.
 */
final class Publication implements ChannelSend.Detour {
    private final Operation op;
    private final int topicId;
    private final List<Subscription> subscriptions;
    private final Set<UUID> lanesBehind = new HashSet<>();
    private long number;
    private int items;

    Publication(Operation op, int topicId, List<Subscription> subscriptions) {
        this.op = op;
        this.topicId = topicId;
        this.subscriptions = subscriptions;
    }

    @Override
    public List<ChannelMessage> begin(List<Payload> messages, List<ChannelMessage> copies) {
        op.sides()
                .lockIds(
                        messages.stream()
                                .flatMap(message -> Stream.ofNullable(message.key()))
                                .map(key ->
                                        Group.keyed(topicId, "\0history " + key).id())
                                .toList(),
                        true);
        number = op.messages().nextArrival();
        Set<String> withHistory = services(subscription -> subscription.startFrom() != null);
        if (!withHistory.isEmpty()
                && copies.stream().anyMatch(ChannelMessage::isKeyed)
                && op.storage().keepsSnapshot()) {
            // It cannot see whether another transaction has deferred a copy of late.
            note(copies, copy -> withHistory.contains(copy.address().toService()));
        }
        return direct(copies);
    }

    @Override
    public void accepted(Payload message) {
        var envelope = new Envelope(number, op.now(), Bodies.copy(op, message));
        op.storage().topicMessages().insert(new TopicMessageTable.Kept(UUID.randomUUID(), topicId, items++, envelope));
    }

    /** It looks again, since on Derby the first look may have shown a step of catching up that was then rolled back. */
    @Override
    public List<ChannelMessage> finish(List<ChannelMessage> copies) {
        List<ChannelMessage> direct = direct(copies);
        int item = 0;
        for (ChannelMessage copy : copies) {
            if (lanesBehind.contains(copy.lane().id())) {
                CatchingUp.defer(op, copy, number, item++);
                op.transaction().completionActions().workDueAt(op.now());
            }
        }
        return direct;
    }

    private List<ChannelMessage> direct(List<ChannelMessage> copies) {
        if (copies.stream().anyMatch(ChannelMessage::isKeyed)
                && op.storage().catchUps().isAnyoneBehind()) {
            Set<Integer> ids = op.storage().catchUps().all().stream()
                    .map(CatchUp::subscriptionId)
                    .collect(Collectors.toSet());
            Set<String> behind =
                    services(subscription -> ids.contains(op.catalog().id(subscription.key())));
            note(
                    copies,
                    copy -> behind.contains(copy.address().toService())
                            || CatchingUp.hasDeferred(op, copy, Long.MAX_VALUE));
        }
        return copies.stream()
                .filter(copy -> !lanesBehind.contains(copy.lane().id()))
                .toList();
    }

    private void note(List<ChannelMessage> copies, Predicate<ChannelMessage> isBehind) {
        Set<UUID> asked = new HashSet<>(lanesBehind);
        for (ChannelMessage copy : copies) {
            if (copy.isKeyed() && asked.add(copy.lane().id()) && isBehind.test(copy)) {
                lanesBehind.add(copy.lane().id());
            }
        }
    }

    private Set<String> services(Predicate<Subscription> which) {
        return subscriptions.stream().filter(which).map(Subscription::service).collect(Collectors.toSet());
    }
}
