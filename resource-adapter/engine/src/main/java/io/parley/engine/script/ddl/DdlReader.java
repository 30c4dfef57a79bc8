package io.parley.engine.script.ddl;

import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Login;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.script.finding.Spelling;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.grammar.TSqlParser.AlteredContext;
import io.parley.engine.script.grammar.TSqlParser.CreatedContext;
import io.parley.engine.script.grammar.TSqlParser.DatabaseContext;
import io.parley.engine.script.grammar.TSqlParser.DatabaseOptionContext;
import io.parley.engine.script.grammar.TSqlParser.DefinitionContext;
import io.parley.engine.script.grammar.TSqlParser.DroppedContext;
import io.parley.engine.script.grammar.TSqlParser.PlainKindContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Ddl;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Turns the parse tree of DDL into a command, by way of the reader for its kind. */
public final class DdlReader {
    public static final List<String> BROKER_OPTIONS = List.of(
            "ENABLE_BROKER", "DISABLE_BROKER", "NEW_BROKER", "ERROR_BROKER_CONVERSATIONS", "HONOR_BROKER_PRIORITY");

    private DdlReader() {}

    public static Command read(DefinitionContext statement) {
        if (statement.dropped() != null) {
            return drop(statement.dropped());
        }
        if (statement.backup() != null) {
            return CertificateDdl.backup(statement.backup());
        }
        if (statement.permissionChange() != null) {
            return SecurityDdl.permissions(statement.permissionChange());
        }
        Command command = statement.created() != null ? create(statement.created()) : alter(statement.altered());
        if (command instanceof Ddl.Create create) {
            return new Ddl.Create(create.name(), create.definition(), OptionNames.in(statement), create.file());
        }
        return command instanceof Ddl.Alter alter
                ? new Ddl.Alter(alter.name(), alter.edit(), OptionNames.in(statement))
                : command;
    }

    private static Command create(CreatedContext created) {
        ParserRuleContext object = created.getChild(ParserRuleContext.class, 0);
        return switch (object.getRuleIndex()) {
            case TSqlParser.RULE_messageType -> constant(DialogDdl.messageType(created.messageType()));
            case TSqlParser.RULE_contract -> constant(DialogDdl.contract(created.contract()));
            case TSqlParser.RULE_queue -> constant(QueueDdl.create(created.queue()));
            case TSqlParser.RULE_service -> constant(DialogDdl.service(created.service()));
            case TSqlParser.RULE_priority -> constant(DialogDdl.priority(created.priority()));
            case TSqlParser.RULE_notification -> constant(QueueDdl.notification(created.notification()));
            case TSqlParser.RULE_topic -> constant(TopicDdl.topic(created.topic()));
            case TSqlParser.RULE_subscription -> constant(TopicDdl.subscription(created.subscription()));
            case TSqlParser.RULE_schedule -> constant(ScheduleDdl.create(created.schedule()));
            case TSqlParser.RULE_schemaCollection -> DialogDdl.schemaCollection(created.schemaCollection());
            case TSqlParser.RULE_route -> NetworkDdl.createRoute(created.route());
            case TSqlParser.RULE_binding -> constant(NetworkDdl.binding(created.binding()));
            case TSqlParser.RULE_endpoint -> constant(NetworkDdl.endpoint(created.endpoint()));
            case TSqlParser.RULE_certificate -> CertificateDdl.create(created.certificate());
            case TSqlParser.RULE_user -> constant(SecurityDdl.user(created.user()));
            default ->
                constant(new Login(
                        ClauseReader.name(created.login().name(0)),
                        ClauseReader.name(created.login().name(1))));
        };
    }

    private static Command alter(AlteredContext altered) {
        ParserRuleContext object = altered.getChild(ParserRuleContext.class, 0);
        return switch (object.getRuleIndex()) {
            case TSqlParser.RULE_messageType -> DialogDdl.alter(altered.messageType());
            case TSqlParser.RULE_queue -> QueueDdl.alter(altered.queue());
            case TSqlParser.RULE_serviceChange -> DialogDdl.alter(altered.serviceChange());
            case TSqlParser.RULE_priority -> DialogDdl.alter(altered.priority());
            case TSqlParser.RULE_schemaAddition -> DialogDdl.alter(altered.schemaAddition());
            case TSqlParser.RULE_route -> NetworkDdl.alter(altered.route());
            case TSqlParser.RULE_bindingChange -> NetworkDdl.alter(altered.bindingChange());
            case TSqlParser.RULE_endpoint -> NetworkDdl.alter(altered.endpoint());
            case TSqlParser.RULE_certificateChange -> CertificateDdl.alter(altered.certificateChange());
            case TSqlParser.RULE_userChange -> SecurityDdl.alter(altered.userChange());
            case TSqlParser.RULE_ownerChange -> SecurityDdl.alter(altered.ownerChange());
            case TSqlParser.RULE_scheduleChange -> ScheduleDdl.alter(altered.scheduleChange());
            default -> setBroker(altered.database());
        };
    }

    private static Ddl setBroker(DatabaseContext database) {
        return new Ddl.SetBroker(
                ClauseReader.keyword(database.name()).equals("CURRENT") ? null : ClauseReader.name(database.name()),
                database.databaseOption().stream()
                        .flatMap(option -> brokerOption(option).stream())
                        .toList());
    }

    private static Optional<Ddl.BrokerOption> brokerOption(DatabaseOptionContext option) {
        if (option.other != null) {
            Spelling.nearest(ClauseReader.keyword(option), BROKER_OPTIONS).ifPresent(meant -> {
                throw ClauseReader.error(
                        option,
                        102,
                        "Incorrect syntax near '" + option.other.getText() + "'; did you mean " + meant + "?");
            });
            return Optional.empty();
        }
        if (option.onOff() != null) {
            return Optional.of(
                    ClauseReader.on(option.onOff())
                            ? Ddl.BrokerOption.HONOR_PRIORITY
                            : Ddl.BrokerOption.IGNORE_PRIORITY);
        }
        return Optional.of(ClauseReader.constant(Ddl.BrokerOption.class, option.getStart()));
    }

    private static Ddl drop(DroppedContext dropped) {
        Stream<ObjectName> names;
        if (dropped.plainKind() != null) {
            names = Stream.of(ClauseReader.name(kind(dropped.plainKind()), dropped.name(0)));
        } else if (dropped.SUBSCRIPTION() != null) {
            names = Stream.of(
                    ObjectName.ofSubscription(ClauseReader.name(dropped.name(0)), ClauseReader.name(dropped.name(1))));
        } else if (dropped.TOPIC() != null) {
            names = Stream.of(ClauseReader.name(ObjectKind.TOPIC, dropped.name(0)));
        } else if (dropped.SCHEDULE() != null) {
            names = Stream.of(ClauseReader.name(ObjectKind.SCHEDULE, dropped.name(0)));
        } else if (dropped.EVENT() != null) {
            QueueName queue = ClauseReader.qualified(dropped.qualifiedName());
            names = dropped.name().stream()
                    .map(name -> new ObjectName(ObjectKind.EVENT_NOTIFICATION, ClauseReader.name(name), queue));
        } else if (dropped.XML() != null) {
            names = Stream.of(DialogDdl.collectionName(dropped.qualifiedName()));
        } else {
            names = Stream.of(ObjectName.of(ClauseReader.qualified(dropped.qualifiedName())));
        }
        // Most logins were never kept, since only those from a certificate are.
        boolean login = dropped.plainKind() != null && dropped.plainKind().LOGIN() != null;
        return new Ddl.Drop(names.toList(), dropped.ifExists() != null || login);
    }

    static ObjectKind kind(PlainKindContext kind) {
        return ObjectKind.valueOf(kind.children.stream()
                .map(word -> word.getText().toUpperCase(Locale.ROOT))
                .collect(Collectors.joining("_")));
    }

    private static Ddl constant(Definition definition) {
        return new Ddl.Create(ObjectName.of(definition), around -> definition);
    }
}
