package io.parley.engine.script.ddl;

import io.parley.BrokerException;
import io.parley.Validation;
import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.model.definition.Service;
import io.parley.engine.script.grammar.TSqlParser.ContractChangeContext;
import io.parley.engine.script.grammar.TSqlParser.ContractContext;
import io.parley.engine.script.grammar.TSqlParser.ContractMessageContext;
import io.parley.engine.script.grammar.TSqlParser.MessageTypeContext;
import io.parley.engine.script.grammar.TSqlParser.NameContext;
import io.parley.engine.script.grammar.TSqlParser.PriorityContext;
import io.parley.engine.script.grammar.TSqlParser.PriorityOptionContext;
import io.parley.engine.script.grammar.TSqlParser.QualifiedNameContext;
import io.parley.engine.script.grammar.TSqlParser.SchemaAdditionContext;
import io.parley.engine.script.grammar.TSqlParser.SchemaCollectionContext;
import io.parley.engine.script.grammar.TSqlParser.ServiceChangeContext;
import io.parley.engine.script.grammar.TSqlParser.ServiceContext;
import io.parley.engine.script.grammar.TSqlParser.ValidationContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.parse.ExpressionReader;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Expression;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the DDL of message types, schema collections, contracts, services and priorities. */
final class DialogDdl {
    private DialogDdl() {}

    static MessageType messageType(MessageTypeContext type) {
        ValidationContext validation = type.validation();
        return new MessageType(
                ClauseReader.name(type.name()),
                ClauseReader.owner(type.owner()),
                validation == null ? Validation.NONE : ClauseReader.constant(Validation.class, validation.getStart()),
                validation == null || validation.VALID_XML() == null
                        ? null
                        : collectionName(validation.qualifiedName()).name());
    }

    static Ddl alter(MessageTypeContext type) {
        if (type.validation() == null) {
            throw ClauseReader.error(
                    type, 102, "ALTER MESSAGE TYPE changes nothing; add VALIDATION = and the new validation.");
        }
        MessageType given = messageType(type);
        return Ddl.Alter.of(
                ObjectName.of(given),
                MessageType.class,
                (old, around) -> new MessageType(
                        old.name(),
                        ClauseReader.orKept(given.owner(), old.owner()),
                        given.validation(),
                        given.schemaCollection()));
    }

    static ObjectName collectionName(QualifiedNameContext name) {
        return ObjectName.of(
                ObjectKind.XML_SCHEMA_COLLECTION, ClauseReader.qualified(name).toString());
    }

    static Ddl schemaCollection(SchemaCollectionContext collection) {
        ObjectName name = collectionName(collection.qualifiedName());
        Expression document = ExpressionReader.value(collection.value());
        return new Ddl.Create(name, around -> new SchemaCollection(name.name(), List.of(document(document, around))));
    }

    static Ddl alter(SchemaAdditionContext addition) {
        Expression document = ExpressionReader.value(addition.value());
        return Ddl.Alter.of(collectionName(addition.qualifiedName()), SchemaCollection.class, (old, around) -> {
            String added = document(document, around);
            return around.lenient() && old.documents().contains(added)
                    ? old
                    : new SchemaCollection(
                            old.name(),
                            Stream.concat(old.documents().stream(), Stream.of(added))
                                    .toList());
        });
    }

    /** With line ends as XML reads them, so that a checkout on another system changes no definition. */
    private static String document(Expression document, Ddl.Context around) {
        return around.text(document).replace("\r\n", "\n").replace('\r', '\n').strip();
    }

    static Contract contract(ContractContext contract) {
        Map<String, Contract.SentBy> messages = new HashMap<>();
        for (ContractMessageContext message : contract.contractMessage()) {
            String type = ClauseReader.reference(message.name());
            if (messages.put(type, ClauseReader.constant(Contract.SentBy.class, message.sender)) != null) {
                throw ClauseReader.error(
                        message,
                        8403,
                        "The message type '" + type
                                + "' is listed twice; list it once, SENT BY ANY if both sides send it.");
            }
        }
        return new Contract(ClauseReader.name(contract.name()), ClauseReader.owner(contract.owner()), messages);
    }

    static Service service(ServiceContext service) {
        return new Service(
                ClauseReader.name(service.name(0)),
                ClauseReader.owner(service.owner()),
                ClauseReader.qualified(service.qualifiedName()),
                distinct(service.contracts));
    }

    static Ddl alter(ServiceChangeContext change) {
        if (change.qualifiedName() == null && change.contractChange().isEmpty()) {
            throw ClauseReader.error(
                    change,
                    8493,
                    "ALTER SERVICE changes nothing; add ON QUEUE, or ADD CONTRACT or DROP CONTRACT in parentheses.");
        }
        distinct(change.contractChange().stream()
                .map(ContractChangeContext::name)
                .toList());
        QueueName queue = change.qualifiedName() == null ? null : ClauseReader.qualified(change.qualifiedName());
        Map<String, Boolean> added = new LinkedHashMap<>();
        change.contractChange().forEach(each -> added.put(ClauseReader.reference(each.name()), each.ADD() != null));
        return Ddl.Alter.of(ClauseReader.name(ObjectKind.SERVICE, change.name()), Service.class, (old, around) -> {
            Set<String> contracts = new HashSet<>(old.contracts());
            added.forEach((contract, add) -> {
                boolean changed = add ? contracts.add(contract) : contracts.remove(contract);
                if (!changed && !around.lenient()) {
                    throw new BrokerException(
                            add ? 8404 : 15151,
                            "The service '" + old.name() + (add ? "' already accepts" : "' does not accept")
                                    + " the contract '" + contract + "'; take it out of the statement.");
                }
            });
            return new Service(old.name(), old.owner(), Objects.requireNonNullElse(queue, old.queue()), contracts);
        });
    }

    private static Set<String> distinct(List<NameContext> contracts) {
        Set<String> names = new HashSet<>();
        for (NameContext contract : contracts) {
            if (!names.add(ClauseReader.reference(contract))) {
                throw ClauseReader.error(
                        contract, 8404, "The contract '" + contract.getText() + "' is listed twice; list it once.");
            }
        }
        return names;
    }

    static BrokerPriority priority(PriorityContext priority) {
        return priorityEdit(priority)
                .apply(new BrokerPriority(
                        ClauseReader.name(priority.name()), null, null, null, BrokerPriority.DEFAULT_LEVEL));
    }

    static Ddl alter(PriorityContext priority) {
        UnaryOperator<BrokerPriority> edit = priorityEdit(priority);
        return Ddl.Alter.of(
                ClauseReader.name(ObjectKind.BROKER_PRIORITY, priority.name()),
                BrokerPriority.class,
                (old, around) -> edit.apply(old));
    }

    private static UnaryOperator<BrokerPriority> priorityEdit(PriorityContext priority) {
        Map<String, PriorityOptionContext> options = ClauseReader.options(priority.priorityOption());
        UnaryOperator<@Nullable String> contract = criterion(options.get("CONTRACT_NAME"));
        UnaryOperator<@Nullable String> local = criterion(options.get("LOCAL_SERVICE_NAME"));
        UnaryOperator<@Nullable String> remote = criterion(options.get("REMOTE_SERVICE_NAME"));
        Integer level = ClauseReader.option(
                options,
                "PRIORITY_LEVEL",
                option -> option.number() == null
                        ? BrokerPriority.DEFAULT_LEVEL
                        : ClauseReader.whole(option.number(), 1, 10, 0));
        return old -> new BrokerPriority(
                old.name(),
                contract.apply(old.contract()),
                local.apply(old.localService()),
                remote.apply(old.remoteService()),
                Objects.requireNonNullElse(level, old.level()));
    }

    @SuppressWarnings("NullAway") // Null is ANY.
    private static UnaryOperator<@Nullable String> criterion(@Nullable PriorityOptionContext option) {
        if (option == null) {
            return kept -> kept;
        }
        String given = option.ANY() != null
                ? null
                : option.name() != null
                        ? ClauseReader.reference(option.name())
                        : ClauseReader.remoteService(option.string());
        return kept -> given;
    }
}
