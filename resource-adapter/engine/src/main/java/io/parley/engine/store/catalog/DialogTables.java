package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.PoisonHandling;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.catalog.DefinitionTable.Items;
import io.parley.engine.store.catalog.DefinitionTable.Values;
import io.parley.engine.store.jdbc.Row;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables of the definitions that dialogs within one broker need. */
final class DialogTables {
    static final List<DefinitionTable<?, ?>> ALL = List.of(
            schemaCollections(), messageTypes(), contracts(), queues(), services(), priorities(), notifications());

    private DialogTables() {}

    private static DefinitionTable<SchemaCollection, String> schemaCollections() {
        return new DefinitionTable<>(
                SchemaCollection.class,
                "def_schema_collection",
                "name",
                collection -> Values.of(collection.name()),
                (row, documents) -> new SchemaCollection(row.text(), documents),
                new Items<>("def_schema_document", "document", SchemaCollection::documents, Values::of, Row::text));
    }

    private static DefinitionTable<MessageType, Void> messageTypes() {
        return DefinitionTable.flat(
                MessageType.class, "def_message_type", "name, owner_name, validation, schema_collection");
    }

    private static DefinitionTable<Contract, Map.Entry<String, Contract.SentBy>> contracts() {
        return new DefinitionTable<>(
                Contract.class,
                "def_contract",
                "name, owner_name",
                contract -> Values.of(contract.name(), contract.owner()),
                (row, messages) -> new Contract(
                        row.text(),
                        row.textOrNull(),
                        messages.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))),
                new Items<>(
                        "def_contract_message",
                        "message_type, sent_by",
                        contract -> List.copyOf(contract.messages().entrySet()),
                        message -> Values.of(message.getKey(), message.getValue()),
                        row -> Map.entry(row.text(), row.constant(Contract.SentBy.class))));
    }

    private static DefinitionTable<Queue, Void> queues() {
        return DefinitionTable.flat(
                Queue.class,
                "def_queue",
                "schema_name, name, enabled, disabled_reason, retention, has_activation, activation_enabled,"
                        + " procedure_name, max_readers, execute_as, poison_enabled, max_attempts, retry_delay,"
                        + " max_retry_delay, poison_action, max_rate, max_rate_per",
                DialogTables::queueValues,
                DialogTables::queue);
    }

    private static Values queueValues(Queue queue) {
        Queue.Activation activation =
                queue.activation() == null ? new Queue.Activation(false, null, null, null, null) : queue.activation();
        PoisonHandling poison = queue.poison();
        return Values.of(
                queue.queueName().schema(),
                queue.queueName().name(),
                queue.enabled(),
                queue.disabledReason(),
                queue.retention(),
                queue.activation() != null,
                activation.enabled(),
                activation.procedure(),
                activation.maxReaders(),
                activation.executeAs(),
                poison.enabled(),
                poison.maxAttempts(),
                poison.retryDelay().toMillis(),
                poison.maxRetryDelay().toMillis(),
                poison.action(),
                queue.maxRate().map(Rate::calls).orElse(null),
                queue.maxRate().map(Rate::period).orElse(null));
    }

    private static Queue queue(Row row) {
        QueueName name = queueName(row);
        boolean enabled = row.flag();
        String disabledReason = row.textOrNull();
        boolean retention = row.flag();
        boolean hasActivation = row.flag();
        boolean activated = row.flag();
        String procedure = row.textOrNull();
        Integer maxReaders = row.integerOrNull();
        String executeAs = row.textOrNull();
        var poison = new PoisonHandling(
                row.flag(),
                row.integer(),
                Duration.ofMillis(row.number()),
                Duration.ofMillis(row.number()),
                row.constant(PoisonHandling.Action.class));
        Integer calls = row.integerOrNull();
        Rate rate = calls == null ? null : new Rate(calls, row.constant(Rate.Period.class));
        var activation = new Queue.Activation(activated, procedure, maxReaders, executeAs, rate);
        return new Queue(name, enabled, disabledReason, retention, hasActivation ? activation : null, poison);
    }

    private static DefinitionTable<Service, String> services() {
        return new DefinitionTable<>(
                Service.class,
                "def_service",
                "name, owner_name, queue_schema, queue_name",
                service -> Values.of(
                        service.name(),
                        service.owner(),
                        service.queue().schema(),
                        service.queue().name()),
                (row, contracts) -> new Service(row.text(), row.textOrNull(), queueName(row), Set.copyOf(contracts)),
                new Items<>(
                        "def_service_contract",
                        "contract_name",
                        service -> List.copyOf(service.contracts()),
                        Values::of,
                        Row::text));
    }

    private static DefinitionTable<BrokerPriority, Void> priorities() {
        return DefinitionTable.flat(
                BrokerPriority.class,
                "def_priority",
                "name, contract_name, local_service, remote_service, priority_level");
    }

    private static DefinitionTable<EventNotification, EventNotification.Event> notifications() {
        return new DefinitionTable<>(
                EventNotification.class,
                "def_notification",
                "name, queue_schema, queue_name, to_service, to_broker, fan_in",
                notification -> Values.of(
                        notification.name(),
                        notification.queue().schema(),
                        notification.queue().name(),
                        notification.toService(),
                        notification.toBroker(),
                        notification.fanIn()),
                (row, events) -> new EventNotification(
                        row.text(), queueName(row), Set.copyOf(events), row.text(), row.uuidOrNull(), row.flag()),
                new Items<>(
                        "def_notification_event",
                        "event_type",
                        notification -> List.copyOf(notification.events()),
                        Values::of,
                        row -> row.constant(EventNotification.Event.class)));
    }

    private static QueueName queueName(Row row) {
        return new QueueName(row.text(), row.text());
    }
}
