package io.parley.engine.dialog.change;

import io.parley.BrokerException;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.UnreadMessages;
import io.parley.engine.model.CatchUp;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.store.patterns.DeferredMessageTable;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change of definitions does to topics' history. It runs with all other work kept out. So when a subscription is
 * made, every message has either committed, and is in its history, or will be published to it.
 *
 * @param started the changes that create a subscription with START FROM
 * @param ended those that drop a topic with history, or take its RETENTION away
 */
record HistoryChanges(List<Catalog.Change> started, List<Catalog.Change> ended) {
    static HistoryChanges among(List<Catalog.Change> changes) {
        return new HistoryChanges(
                changes.stream()
                        .filter(change -> change.before() == null
                                && change.after() instanceof Subscription it
                                && it.startFrom() != null)
                        .toList(),
                changes.stream()
                        .filter(change -> hasHistory(change.before()) && !hasHistory(change.after()))
                        .toList());
    }

    boolean isEmpty() {
        return started.isEmpty() && ended.isEmpty();
    }

    Stream<String> losses(Operation op) {
        return ended.stream().flatMap(change -> {
            long kept = op.storage().topicMessages().count(change.id());
            return kept == 0
                    ? Stream.empty()
                    : Stream.of("Dropping topic '" + name(change) + "', or its RETENTION, would delete " + kept
                            + " message(s) of its history.");
        });
    }

    /**
     * Throws while deferred copies wait: for a topic that is to lose its history, since nothing would send them, or for a
     * service that is to get the history, which holds them too.
     */
    void check(Operation op) {
        for (Catalog.Change change : started) {
            if (change.after() instanceof Subscription it) {
                long deferred = op.catalog()
                        .find(ObjectKind.TOPIC.key(it.topic()), TopicDefinition.class)
                        .map(topic -> op.storage()
                                .deferredMessages()
                                .count(DeferredMessageTable.subscriber(
                                        op.catalog().id(topic.key()), it.service())))
                        .orElse(0L);
                if (deferred > 0) {
                    throw new BrokerException(
                            "Service '" + it.service() + "' has " + deferred + " message(s) of topic '" + it.topic()
                                    + "' still to come from an earlier subscription, which START FROM would repeat; drop that"
                                    + " subscription by itself, let them arrive, and then create this one.");
                }
            }
        }
        for (Catalog.Change change : ended) {
            long deferred = op.storage().deferredMessages().count(change.id());
            if (deferred > 0) {
                throw new BrokerException(
                        "Topic '" + name(change) + "' has " + deferred + " message(s) that wait for a"
                                + " subscription to catch up; let it finish, or drop only the subscription, and then try again.");
            }
        }
    }

    void apply(Operation op, Catalog changed) {
        ended.forEach(change -> deleteHistory(op, change.id()));
        for (Catalog.Change change : started) {
            if (change.after() instanceof Subscription it && it.startFrom() != null) {
                ObjectKey topic = ObjectKind.TOPIC.key(it.topic());
                long keptSince =
                        changed.find(topic, TopicDefinition.class).orElseThrow().keptSince(op.now());
                op.storage()
                        .catchUps()
                        .insert(CatchUp.starting(
                                change.id(),
                                changed.id(topic),
                                Math.max(it.startFrom(), keptSince),
                                op.messages().nextArrival()));
            }
        }
    }

    private static void deleteHistory(Operation op, int topicId) {
        var table = op.storage().topicMessages();
        for (List<UUID> page = table.first(topicId, UnreadMessages.PAGE);
                !page.isEmpty();
                page = table.first(topicId, UnreadMessages.PAGE)) {
            for (UUID id : page) {
                table.find(id)
                        .ifPresent(kept -> Bodies.release(op, kept.envelope().payload()));
                table.delete(id);
            }
        }
        op.storage().catchUps().all().stream()
                .filter(progress -> progress.topicId() == topicId)
                .forEach(op.storage().catchUps()::delete);
    }

    private static boolean hasHistory(@Nullable Definition definition) {
        return definition instanceof TopicDefinition topic && topic.hasHistory();
    }

    private static String name(Catalog.Change change) {
        return Objects.requireNonNull(change.before()).name();
    }
}
