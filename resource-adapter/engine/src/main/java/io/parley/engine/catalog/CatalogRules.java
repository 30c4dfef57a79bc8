package io.parley.engine.catalog;

import io.parley.BrokerException;
import io.parley.Side;
import io.parley.engine.model.NearMisses;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;

/** The rules that hold between definitions, and their errors. */
final class CatalogRules {
    private static final int NOT_FOUND = 15151;

    private CatalogRules() {}

    /** Checks a definition that is in the draft against the others. */
    static void check(DraftCatalog draft, Definition definition) {
        for (ObjectName needed : References.needs(definition)) {
            if (!draft.has(needed.key())) {
                throw missing(draft, definition, needed, true);
            }
        }
        checkConflicts(draft, definition);
    }

    static void checkConflicts(DraftCatalog draft, Definition definition) {
        References.claim(definition).stream()
                .flatMap(claim -> draft.naming(claim).stream())
                .filter(other -> !other.key().equals(definition.key()))
                .findFirst()
                .ifPresent(other -> {
                    throw rival(definition, other);
                });
        checkUse(draft, definition);
        if (definition instanceof Contract || definition instanceof TopicDefinition) {
            draft.naming(definition.key()).forEach(user -> checkUse(draft, user));
        }
        // ACT-1
        if (definition instanceof Queue queue
                && isActivated(queue)
                && draft.naming(queue.key()).stream().anyMatch(CatalogRules::activatesExternally)) {
            throw new BrokerException(
                    9717,
                    "The queue '" + queue.name()
                            + "' has a QUEUE_ACTIVATION notification, so its own activation cannot be ON; drop the one or turn off the other.");
        }
        if (definition instanceof EventNotification notification
                && activatesExternally(notification)
                && draft.catalog()
                        .queue(notification.queue())
                        .filter(CatalogRules::isActivated)
                        .isPresent()) {
            throw new BrokerException(
                    9718,
                    "The queue '" + notification.queue()
                            + "' has its activation ON, so it cannot have a QUEUE_ACTIVATION notification; set ACTIVATION (STATUS = OFF) first.");
        }
    }

    /** OBJ-5, for an object that has just left the draft with its attachments. */
    static void checkUnused(DraftCatalog draft, ObjectName dropped) {
        draft.naming(dropped.key()).stream()
                .filter(other -> !(other instanceof Permission))
                .findFirst()
                .ifPresent(user -> {
                    int number = switch (dropped.kind()) {
                        case CERTIFICATE -> 15559;
                        case USER -> 15284;
                        case XML_SCHEMA_COLLECTION -> 6328;
                        default -> 3716;
                    };
                    throw new BrokerException(
                            number,
                            "The " + dropped + " cannot be dropped, because the " + ObjectName.of(user)
                                    + " uses it; drop or alter that first.");
                });
    }

    static BrokerException duplicate(ObjectName name) {
        int number = switch (name.kind()) {
            case USER -> 15023;
            case LOGIN -> 15025;
            case CERTIFICATE -> 15232;
            case XML_SCHEMA_COLLECTION -> 6348;
            default -> 2714;
        };
        return new BrokerException(
                number,
                "The " + name + " already exists; drop it first, or use apply, which changes only what differs.");
    }

    static BrokerException notFound(DraftCatalog draft, ObjectName name, String verb, boolean guess) {
        return new BrokerException(
                NOT_FOUND,
                "Cannot " + verb + " the " + name + ", because it does not exist; create it first."
                        + (guess ? hint(draft, name) : ""));
    }

    /** @param guess whether to suggest a name, which takes a look at all of that kind */
    static BrokerException missing(DraftCatalog draft, Definition definition, ObjectName needed, boolean guess) {
        String subject = definition instanceof Permission ? "The permission" : "The " + ObjectName.of(definition);
        return new BrokerException(
                needed.kind() == ObjectKind.USER ? 9611 : NOT_FOUND,
                subject + " names the " + needed + ", which does not exist; create it."
                        + (guess ? hint(draft, needed) : ""));
    }

    private static String hint(DraftCatalog draft, ObjectName name) {
        return NearMisses.hint(
                name.name(),
                draft.catalog().all(name.kind(), Definition.class).stream()
                        .map(Definition::name)
                        .toList());
    }

    private static BrokerException rival(Definition definition, Definition other) {
        if (definition instanceof RemoteServiceBinding binding) {
            return new BrokerException(
                    9619,
                    "The service '" + binding.service() + "' already has the " + ObjectName.of(other)
                            + "; alter that one.");
        }
        if (definition instanceof Subscription subscription) {
            return new BrokerException("Service '" + subscription.service() + "' already gets the history of topic '"
                    + subscription.topic() + "' by the " + ObjectName.of(other) + ", and two could not keep its order;"
                    + " join their conditions with OR, or take START FROM out of that one.");
        }
        return definition instanceof Endpoint
                ? new BrokerException(
                        9693, "A broker has one endpoint, and this one has '" + other.name() + "'; alter or drop that.")
                : new BrokerException("The " + ObjectName.of(definition) + " has the same contract and services as '"
                        + other.name() + "'; alter that one.");
    }

    /** Checks that a contract or a topic offers what a definition needs of it. */
    private static void checkUse(DraftCatalog draft, Definition user) {
        if (user instanceof Schedule schedule) {
            checkSendable(draft, schedule);
        } else if (user instanceof Subscription subscription && subscription.startFrom() != null) {
            draft.catalog()
                    .find(ObjectKind.TOPIC.key(subscription.topic()), TopicDefinition.class)
                    .filter(topic -> !topic.hasHistory())
                    .ifPresent(topic -> {
                        throw new BrokerException("The subscription '" + subscription.name()
                                + "' has START FROM, and topic '" + topic.name()
                                + "' keeps no history; give the topic WITH RETENTION, or leave START FROM out.");
                    });
        }
    }

    private static void checkSendable(DraftCatalog draft, Schedule schedule) {
        String type = schedule.sends().type();
        draft.catalog().contract(schedule.sends().contract()).ifPresent(contract -> {
            Contract.SentBy sentBy = contract.messages().get(type);
            if (sentBy == null || !sentBy.allows(Side.INITIATOR)) {
                throw new BrokerException(
                        8431,
                        "The schedule '" + schedule.name() + "' sends message type '" + type + "', which contract '"
                                + contract.name()
                                + "' does not let an initiator send; name a MESSAGE TYPE that it does.");
            }
        });
    }

    private static boolean isActivated(Queue queue) {
        return queue.activation() != null && queue.activation().enabled();
    }

    private static boolean activatesExternally(Definition definition) {
        return definition instanceof EventNotification notification
                && notification.events().contains(EventNotification.Event.QUEUE_ACTIVATION);
    }
}
