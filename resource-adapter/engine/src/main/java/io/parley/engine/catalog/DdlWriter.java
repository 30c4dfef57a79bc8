package io.parley.engine.catalog;

import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.Login;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.PoisonHandling;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.model.definition.Service;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.model.definition.User;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes a definition as the statements that create it, leaving out what is the default. */
final class DdlWriter {
    private DdlWriter() {}

    static List<String> statements(Definition definition) {
        if (definition instanceof SchemaCollection collection) {
            String name = " XML SCHEMA COLLECTION " + OptionList.collection(collection.name());
            List<String> statements = new ArrayList<>();
            for (String document : collection.documents()) {
                statements.add((statements.isEmpty() ? "CREATE" + name + " AS " : "ALTER" + name + " ADD ")
                        + OptionList.string(document));
            }
            return statements;
        }
        if (definition instanceof Permission permission) {
            return List.of(permission(permission));
        }
        String owner = References.owner(definition);
        return List.of("CREATE " + definition.key().kind().words() + " "
                + (definition instanceof Queue queue
                        ? OptionList.name(queue.queueName())
                        : OptionList.name(definition.name()))
                + (owner == null ? "" : " AUTHORIZATION " + OptionList.name(owner))
                + options(definition));
    }

    private static String options(Definition definition) {
        return switch (definition.key().kind()) {
            case MESSAGE_TYPE -> messageType((MessageType) definition);
            case CONTRACT ->
                ((Contract) definition)
                        .messages().entrySet().stream()
                                .map(message -> OptionList.name(message.getKey()) + " SENT BY " + message.getValue())
                                .collect(Collectors.joining(",\n    ", " (\n    ", ")"));
            case QUEUE -> queue((Queue) definition);
            case SERVICE -> service((Service) definition);
            case BROKER_PRIORITY -> priority((BrokerPriority) definition);
            case EVENT_NOTIFICATION -> notification((EventNotification) definition);
            case TOPIC -> TopicDdlWriter.topic((TopicDefinition) definition);
            case SUBSCRIPTION -> TopicDdlWriter.subscription((Subscription) definition);
            case SCHEDULE -> schedule((Schedule) definition);
            case ROUTE -> NetworkDdlWriter.route((Route) definition);
            case REMOTE_SERVICE_BINDING -> NetworkDdlWriter.binding((RemoteServiceBinding) definition);
            case ENDPOINT -> NetworkDdlWriter.endpoint((Endpoint) definition);
            case CERTIFICATE -> NetworkDdlWriter.certificate((Certificate) definition);
            case USER -> NetworkDdlWriter.user((User) definition);
            case LOGIN -> " FROM CERTIFICATE " + OptionList.name(((Login) definition).certificate());
            case XML_SCHEMA_COLLECTION, PERMISSION ->
                throw new IllegalArgumentException("Not one CREATE: " + definition.key());
        };
    }

    private static String messageType(MessageType type) {
        String collection = type.schemaCollection();
        return " VALIDATION = " + type.validation()
                + (collection == null ? "" : " WITH SCHEMA COLLECTION " + OptionList.collection(collection));
    }

    private static String queue(Queue queue) {
        PoisonHandling poison = queue.poison();
        PoisonHandling usual = PoisonHandling.DEFAULT;
        boolean delays = !poison.retryDelay().equals(usual.retryDelay())
                || !poison.maxRetryDelay().equals(usual.maxRetryDelay());
        String handling = new OptionList()
                .addIf(!poison.enabled(), "STATUS = OFF")
                .addIf(poison.maxAttempts() != usual.maxAttempts(), "MAX_ATTEMPTS = " + poison.maxAttempts())
                .addIf(
                        delays,
                        "RETRY_DELAY = " + seconds(poison.retryDelay()) + ", MAX_RETRY_DELAY = "
                                + seconds(poison.maxRetryDelay()))
                .addIf(poison.action() != usual.action(), "ACTION = " + poison.action())
                .between("POISON_MESSAGE_HANDLING (", ")");
        return new OptionList()
                .addIf(!queue.enabled(), "STATUS = OFF")
                .addIf(queue.retention(), "RETENTION = ON")
                .add("ACTIVATION ", queue.activation(), DdlWriter::activation)
                .addIf(!handling.isEmpty(), handling)
                .between(" WITH ", "");
    }

    private static String activation(Queue.Activation activation) {
        return new OptionList()
                .add("STATUS = ", activation.enabled(), OptionList::onOff)
                .add("PROCEDURE_NAME = ", activation.procedure(), procedure -> procedure)
                .add("MAX_QUEUE_READERS = ", activation.maxReaders(), String::valueOf)
                .add("MAX_RATE = ", activation.maxRate(), String::valueOf)
                .add(
                        "EXECUTE AS ",
                        activation.executeAs(),
                        user -> user.startsWith("'") ? OptionList.string(user.substring(1, user.length() - 1)) : user)
                .between("(", ")");
    }

    static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString();
    }

    private static String service(Service service) {
        var contracts = new OptionList();
        service.contracts().forEach(contract -> contracts.add("", contract, OptionList::name));
        return " ON QUEUE " + OptionList.name(service.queue()) + contracts.between(" (", ")");
    }

    private static String priority(BrokerPriority priority) {
        return new OptionList()
                .add("CONTRACT_NAME = ", priority.contract(), OptionList::name)
                .add("LOCAL_SERVICE_NAME = ", priority.localService(), OptionList::name)
                .add("REMOTE_SERVICE_NAME = ", priority.remoteService(), OptionList::string)
                .add("PRIORITY_LEVEL = ", priority.level(), String::valueOf)
                .between(" FOR CONVERSATION SET (", ")");
    }

    private static String notification(EventNotification notification) {
        return " ON QUEUE " + OptionList.name(notification.queue()) + (notification.fanIn() ? " WITH FAN_IN" : "")
                + notification.events().stream()
                        .map(Enum::name)
                        .collect(Collectors.joining(", ", " FOR ", " TO SERVICE "))
                + OptionList.string(notification.toService()) + ", "
                + OptionList.string(Objects.toString(notification.toBroker(), "current database"));
    }

    private static String schedule(Schedule schedule) {
        Schedule.Sends sends = schedule.sends();
        return " CRON " + OptionList.string(schedule.cron().expression()) + " TIME ZONE "
                + OptionList.string(schedule.cron().zone().getId()) + " FROM SERVICE "
                + OptionList.name(sends.fromService())
                + " TO SERVICE " + OptionList.string(sends.toService()) + " ON CONTRACT "
                + OptionList.name(sends.contract())
                + " MESSAGE TYPE " + OptionList.name(sends.type())
                + new OptionList().add("", sends.body(), OptionList::string).between(" (", ")")
                + new OptionList()
                        .addIf(schedule.missed() != Schedule.Missed.ONCE, "MISSED = " + schedule.missed())
                        .addIf(!schedule.isOn(), "STATUS = OFF")
                        .between(" WITH ", "");
    }

    private static String permission(Permission permission) {
        ObjectName on = permission.on();
        return (permission.denied() ? "DENY " : "GRANT ") + permission.action()
                + (on == null ? "" : " ON " + securable(on)) + " TO " + OptionList.name(permission.grantee());
    }

    private static String securable(ObjectName on) {
        if (on.queue() != null) {
            return OptionList.name(on.queue());
        }
        return on.kind().words() + "::"
                + (on.kind() == ObjectKind.XML_SCHEMA_COLLECTION
                        ? OptionList.collection(on.name())
                        : OptionList.name(on.name()));
    }
}
