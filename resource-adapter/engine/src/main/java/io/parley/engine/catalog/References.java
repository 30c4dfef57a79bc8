package io.parley.engine.catalog;

import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.Login;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.model.definition.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each definition names. */
public final class References {
    private static final Set<String> BUILT_IN_USERS = Set.of("dbo", "guest", "sa");

    private References() {}

    /** The objects that must exist for as long as this one does. */
    public static List<ObjectName> needs(Definition definition) {
        List<ObjectName> needs = new ArrayList<>();
        if (definition instanceof MessageType type) {
            add(needs, ObjectKind.XML_SCHEMA_COLLECTION, type.schemaCollection());
        } else if (definition instanceof Contract contract) {
            contract.messages().keySet().forEach(type -> add(needs, ObjectKind.MESSAGE_TYPE, type));
        } else if (definition instanceof Service service) {
            needs.add(ObjectName.of(service.queue()));
            service.contracts().forEach(contract -> add(needs, ObjectKind.CONTRACT, contract));
        } else if (definition instanceof BrokerPriority priority) {
            add(needs, ObjectKind.CONTRACT, priority.contract());
            add(needs, ObjectKind.SERVICE, priority.localService());
        } else if (definition instanceof TopicDefinition topic) {
            add(needs, ObjectKind.SERVICE, topic.service());
            add(needs, ObjectKind.CONTRACT, topic.contract());
        } else if (definition instanceof Schedule schedule) {
            add(needs, ObjectKind.SERVICE, schedule.sends().fromService());
            add(needs, ObjectKind.CONTRACT, schedule.sends().contract());
            add(needs, ObjectKind.MESSAGE_TYPE, schedule.sends().type());
        } else if (definition instanceof RemoteServiceBinding binding) {
            add(needs, ObjectKind.USER, binding.user());
        } else if (definition instanceof Endpoint endpoint) {
            add(needs, ObjectKind.CERTIFICATE, endpoint.certificate());
        } else if (definition instanceof User user) {
            add(needs, ObjectKind.CERTIFICATE, user.certificate());
        } else if (definition instanceof Login login) {
            add(needs, ObjectKind.CERTIFICATE, login.certificate());
        }
        host(definition).ifPresent(needs::add);
        needs.removeIf(References::isBuiltInUser);
        return needs;
    }

    /** The object that this one is on, and is dropped with. */
    static Optional<ObjectName> host(Definition definition) {
        if (definition instanceof EventNotification notification) {
            return Optional.of(ObjectName.of(notification.queue()));
        }
        if (definition instanceof Subscription subscription) {
            return Optional.of(ObjectName.of(ObjectKind.TOPIC, subscription.topic()));
        }
        return definition instanceof Permission permission ? Optional.ofNullable(permission.on()) : Optional.empty();
    }

    /** The name after AUTHORIZATION. It need not be defined, but a user that owns something cannot be dropped. */
    public static @Nullable String owner(Definition definition) {
        if (definition instanceof MessageType type) {
            return type.owner();
        }
        if (definition instanceof Contract contract) {
            return contract.owner();
        }
        if (definition instanceof Service service) {
            return service.owner();
        }
        if (definition instanceof Route route) {
            return route.owner();
        }
        if (definition instanceof RemoteServiceBinding binding) {
            return binding.owner();
        }
        if (definition instanceof Endpoint endpoint) {
            return endpoint.owner();
        }
        return definition instanceof Certificate certificate ? certificate.owner() : null;
    }

    /** What only one object may have: a binding's service, a priority's criteria, a service's history, the broker's port. */
    static Optional<ObjectKey> claim(Definition definition) {
        String claimed = null;
        if (definition instanceof RemoteServiceBinding binding) {
            claimed = binding.service();
        } else if (definition instanceof BrokerPriority priority) {
            claimed = Stream.of(priority.contract(), priority.localService(), priority.remoteService())
                    .map(criterion -> Objects.toString(criterion, ""))
                    .collect(Collectors.joining("\0"));
        } else if (definition instanceof Subscription subscription && subscription.startFrom() != null) {
            claimed = ObjectKind.TOPIC.key(subscription.topic()).folded() + '\0' + subscription.service();
        } else if (definition instanceof Endpoint) {
            claimed = "";
        }
        return Optional.ofNullable(claimed)
                .map(text -> new ObjectKey(definition.key().kind(), '\0' + text));
    }

    /** Stands for the queues of this name in every schema. */
    static ObjectKey inAnySchema(String queue) {
        return ObjectKind.QUEUE.key('\0' + queue);
    }

    /** Every key that {@link DraftCatalog} finds the definition under. */
    static List<ObjectKey> indexKeys(Definition definition) {
        List<ObjectKey> keys =
                new ArrayList<>(needs(definition).stream().map(ObjectName::key).toList());
        claim(definition).ifPresent(keys::add);
        Optional.ofNullable(owner(definition)).map(ObjectKind.USER::key).ifPresent(keys::add);
        if (definition instanceof Permission permission) {
            keys.add(ObjectKind.USER.key(permission.grantee()));
            keys.add(ObjectKind.LOGIN.key(permission.grantee()));
        } else if (definition instanceof Queue queue) {
            keys.add(inAnySchema(queue.queueName().name()));
        }
        return keys;
    }

    static boolean isBuiltInUser(ObjectName name) {
        return name.kind() == ObjectKind.USER
                && BUILT_IN_USERS.contains(name.key().folded());
    }

    private static void add(List<ObjectName> names, ObjectKind kind, @Nullable String name) {
        if (name != null) {
            names.add(ObjectName.of(kind, name));
        }
    }
}
