package io.parley.engine.model.view;

import static io.parley.engine.model.view.Terms.constant;
import static io.parley.engine.model.view.Terms.idOf;
import static io.parley.engine.model.view.Terms.in;
import static io.parley.engine.model.view.Terms.isBuiltIn;
import static io.parley.engine.model.view.Terms.isNull;
import static io.parley.engine.model.view.Terms.objectId;
import static io.parley.engine.model.view.Terms.orElse;
import static io.parley.engine.model.view.Terms.stored;
import static io.parley.engine.model.view.Terms.table;
import static io.parley.engine.model.view.Terms.userId;
import static io.parley.engine.model.view.Terms.varchar;
import static io.parley.engine.model.view.Terms.when;

import io.parley.Side;
import io.parley.Validation;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.view.ViewDefinition.InShell;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The views of the database, and of queues, services, contracts and message types. */
public final class CatalogViews {
    /** The one database, under the name that it was asked for by. */
    public record Database(String name, BrokerIdentity broker) {}

    public record ContractUsage(Service service, String contract) {}

    public record MessageUsage(Contract contract, String type, Contract.SentBy sentBy) {}

    public static final String DATABASE_NAME = "parley";

    private static final Term<Service> QUEUE_ID =
            objectId("queue_id", service -> service.queue().key());
    private static final Term<MessageType> COLLECTION_ID =
            idOf(ObjectKind.XML_SCHEMA_COLLECTION, stored("schema_collection", MessageType::schemaCollection));
    private static final Term<MessageType> VALIDATION = stored("validation", MessageType::validation);
    private static final Term<MessageUsage> SENT_BY = stored("sent_by", MessageUsage::sentBy);

    public static final ViewDefinition<Database> DATABASES = ViewDefinition.<Database>view("databases")
            .column("name", Database::name)
            .constant("database_id", ObjectNumbers.DATABASE)
            .column("service_broker_guid", broker("broker_id", BrokerIdentity::id))
            .column("is_broker_enabled", broker("enabled", BrokerIdentity::enabled))
            .column("is_broker_priority_honored", broker("honor_priority", BrokerIdentity::honorPriority))
            .column("is_honor_broker_priority_on", broker("honor_priority", BrokerIdentity::honorPriority))
            .constant("is_trustworthy_on", true);

    public static final ViewDefinition<Queue> QUEUES = queuesAsObjects("service_queues", "object_id")
            .column("max_readers", orElse(activation("max_readers", Queue.Activation::maxReaders), 0))
            .column("activation_procedure", activation("procedure_name", Queue.Activation::procedure))
            .column("execute_as_principal_id", executeAs())
            .column("is_activation_enabled", orElse(activation("activation_enabled", Queue.Activation::enabled), false))
            .column("is_receive_enabled", stored("enabled", Queue::enabled))
            .column("is_enqueue_enabled", stored("enabled", Queue::enabled))
            .column("is_retention_enabled", stored("retention", Queue::retention))
            .column(
                    "is_poison_message_handling_enabled",
                    stored("poison_enabled", queue -> queue.poison().enabled()))
            .column("max_rate", queue -> queue.maxRate().map(Rate::calls).orElse(null))
            .column(
                    "max_rate_per",
                    queue -> queue.maxRate().map(rate -> rate.period().name()).orElse(null));

    public static final ViewDefinition<Service> SERVICES =
            owned("services", ObjectKind.SERVICE, "service_id", Service::owner).column("service_queue_id", QUEUE_ID);

    public static final ViewDefinition<Contract> CONTRACTS =
            owned("service_contracts", ObjectKind.CONTRACT, "service_contract_id", Contract::owner);

    public static final ViewDefinition<MessageType> MESSAGE_TYPES = owned(
                    "service_message_types", ObjectKind.MESSAGE_TYPE, "message_type_id", MessageType::owner)
            .column("validation", table(VALIDATION, Validation.class, Validation::code))
            .column("validation_desc", varchar(32, table(VALIDATION, Validation.class, CatalogViews::description)))
            .column("xml_collection_id", COLLECTION_ID);

    public static final ViewDefinition<BrokerPriority> PRIORITIES = CatalogViews.<BrokerPriority>objects(
                    "conversation_priorities", ObjectKind.BROKER_PRIORITY, "priority_id")
            .column("service_contract_id", idOf(ObjectKind.CONTRACT, stored("contract_name", BrokerPriority::contract)))
            .column("local_service_id", idOf(ObjectKind.SERVICE, stored("local_service", BrokerPriority::localService)))
            .exactName("remote_service_name", stored("remote_service", BrokerPriority::remoteService))
            .column("priority", stored("priority_level", BrokerPriority::level));

    public static final ViewDefinition<Service> QUEUE_USAGES = ViewDefinition.<Service>view("service_queue_usages")
            .column("service_id", objectId("id", Service::key))
            .column("service_queue_id", QUEUE_ID);

    public static final ViewDefinition<ContractUsage> CONTRACT_USAGES = ViewDefinition.<ContractUsage>view(
                    "service_contract_usages")
            .column("service_id", objectId("id", usage -> usage.service.key()))
            .column("service_contract_id", idOf(ObjectKind.CONTRACT, stored("contract_name", ContractUsage::contract)));

    public static final ViewDefinition<MessageUsage> MESSAGE_USAGES = ViewDefinition.<MessageUsage>view(
                    "service_contract_message_usages")
            .column("service_contract_id", objectId("id", usage -> usage.contract.key()))
            .column("message_type_id", idOf(ObjectKind.MESSAGE_TYPE, stored("message_type", MessageUsage::type)))
            .column("is_sent_by_initiator", table(SENT_BY, Contract.SentBy.class, by -> by.allows(Side.INITIATOR)))
            .column("is_sent_by_target", table(SENT_BY, Contract.SentBy.class, by -> by.allows(Side.TARGET)));

    public static final ViewDefinition<MessageType> COLLECTION_USAGES = ViewDefinition.<MessageType>view(
                    "message_type_xml_schema_collection_usages")
            .column("message_type_id", objectId("id", MessageType::key))
            .column("xml_collection_id", COLLECTION_ID);

    static final List<ViewDefinition<?>> ALL = List.of(
            DATABASES,
            QUEUES,
            SERVICES,
            CONTRACTS,
            MESSAGE_TYPES,
            PRIORITIES,
            QUEUE_USAGES,
            CONTRACT_USAGES,
            MESSAGE_USAGES,
            COLLECTION_USAGES);

    private CatalogViews() {}

    /**
     * The objects of one kind, with their names and numbers.
     *
     * @param id the name of the column with the number
     */
    public static <T extends Definition> ViewDefinition<T> objects(String view, ObjectKind kind, String id) {
        return ViewDefinition.<T>view(view)
                .column(
                        "name",
                        stored("name", CatalogViews::withoutSchema),
                        kind.hasExactNames() ? InShell.EXACT_NAME : InShell.PLAIN)
                .column(id, objectId("id", Definition::key));
    }

    /** The same, with the owner. */
    static <T extends Definition> ViewDefinition<T> owned(
            String view, ObjectKind kind, String id, Function<T, @Nullable Object> owner) {
        return CatalogViews.<T>objects(view, kind, id).column("principal_id", userId(stored("owner_name", owner)));
    }

    /** The columns that queues share with all of SQL Server's objects. */
    public static ViewDefinition<Queue> queuesAsObjects(String view, String id) {
        return CatalogViews.<Queue>objects(view, ObjectKind.QUEUE, id)
                .constant("principal_id", null)
                .onlyInShell(
                        "schema_id",
                        queue -> ObjectNumbers.ofSchema(queue.queueName().schema()))
                .column("schema_name", queue -> queue.queueName().schema())
                .constant("parent_object_id", 0)
                .constant("type", "SQ")
                .constant("type_desc", "SERVICE_QUEUE")
                .column("is_ms_shipped", isBuiltIn(objectId("id", Queue::key)));
    }

    private static String withoutSchema(Definition object) {
        if (object instanceof Queue queue) {
            return queue.queueName().name();
        }
        return object instanceof SchemaCollection
                ? QueueName.parse(object.name()).name()
                : object.name();
    }

    private static String description(Validation validation) {
        return validation.code().equals("X") ? "XML" : validation.name();
    }

    /** EXECUTE AS is SELF, OWNER, or a user's name in quotes. */
    private static Term<Queue> executeAs() {
        Term<Queue> clause = activation("execute_as", Queue.Activation::executeAs);
        Term<Queue> user = activation("execute_as_user", activation -> unquoted(activation.executeAs()));
        return when(
                isNull(clause),
                constant(null),
                when(
                        in(clause, "OWNER"),
                        constant(-2),
                        when(in(clause, "SELF"), constant(ObjectNumbers.DBO), userId(user))));
    }

    private static @Nullable String unquoted(@Nullable String text) {
        return text == null ? null : text.substring(1, text.length() - 1);
    }

    private static Term<Queue> activation(String column, Function<Queue.Activation, @Nullable Object> reader) {
        return stored(column, queue -> queue.activation() == null ? null : reader.apply(queue.activation()));
    }

    private static Term<Database> broker(String column, Function<BrokerIdentity, Object> reader) {
        return stored(column, database -> reader.apply(database.broker));
    }
}
