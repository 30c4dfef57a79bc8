package io.parley.engine.script.batch;

import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.statement.Command;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells T-SQL that is none of the broker's business from the statements that it resembles. */
final class ForeignStatements {
    private static final Set<String> BROKER_CLASSES =
            Keywords.of("TYPE CONTRACT SERVICE ROUTE BINDING ENDPOINT CERTIFICATE");
    private static final Set<String> OTHER_PAYLOADS = Keywords.of("DATABASE_MIRRORING DATA_MIRRORING SOAP TSQL");
    private static final String OTHER_USER =
            "A script cannot go on as another user; take this out, and name owners by AUTHORIZATION.";

    private ForeignStatements() {}

    /** What to make of a statement that the grammar should not see. */
    static Optional<Command> recognize(StatementTokens head) {
        String verb = head.word(0);
        ObjectKind kind = head.kind().orElse(null);
        if (kind == ObjectKind.EVENT_NOTIFICATION && (head.has("ON", "SERVER") || head.has("ON", "DATABASE"))) {
            String reason =
                    "DDL and trace event notifications (ON SERVER, ON DATABASE) are not offered; only those ON QUEUE are.";
            return Optional.of(
                    verb.equals("CREATE") ? new Command.Unoffered(reason) : new Command.Foreign(reason, true));
        }
        if (Keywords.PERMISSION_VERBS.contains(verb)
                && head.tokens().stream()
                        .anyMatch(token -> token.getText().equalsIgnoreCase("QueryNotificationErrorsQueue"))) {
            return passedOver(head, "query notifications are not offered");
        }
        if (head.has("KILL", "QUERY", "NOTIFICATION")) {
            return Optional.of(new Command.Foreign("Query notifications are not offered.", false));
        }
        if (kind == ObjectKind.ENDPOINT && OTHER_PAYLOADS.stream().anyMatch(payload -> head.has("FOR", payload))) {
            return ofOtherObject(head, kind, "the endpoint is not FOR SERVICE_BROKER");
        }
        if (kind == ObjectKind.CERTIFICATE && (head.has("FROM", "ASSEMBLY") || head.has("FROM", "EXECUTABLE"))) {
            return ofOtherObject(head, kind, "the certificate signs code");
        }
        if (head.find("MASTER", "KEY") == 1 || head.find("SERVICE", "MASTER", "KEY") == 1) {
            return passedOver(head, "Parley has no master keys");
        }
        if (Keywords.DDL_VERBS.contains(verb)
                && head.word(1).equals("LOGIN")
                && !verb.equals("DROP")
                && !head.has("FROM", "CERTIFICATE")) {
            return passedOver(head, "peers log in by certificate, and people through the application server");
        }
        if (Keywords.PERMISSION_VERBS.contains(verb) || head.find("ALTER", "AUTHORIZATION") == 0) {
            return onBrokerObject(head) ? Optional.empty() : passedOver(head, "it is not on an object of the broker's");
        }
        if (verb.equals("DECLARE") && head.has("CURSOR")) {
            return Optional.of(new Command.Foreign(
                    "DECLARE CURSOR is not run: Parley has no cursors or loops; write this in Java.", false));
        }
        if (verb.equals("SET") && !head.token(1).is(TSqlParser.VARIABLE)) {
            return Optional.of(SetOptionReader.read(head));
        }
        return head.find("WAITFOR", "TIME") == 0 ? Optional.of(other(head)) : steering(head);
    }

    private static Optional<Command> steering(StatementTokens head) {
        String second = head.word(1);
        String reason = switch (head.word(0)) {
            case "GOTO" -> "GOTO is not run; write IF and ELSE, or RETURN.";
            case "SAVE" -> "SAVE TRANSACTION is not run: Parley has no savepoints.";
            case "SHUTDOWN" -> "SHUTDOWN is not run; take it out.";
            case "SETUSER" -> OTHER_USER;
            case "EXEC", "EXECUTE" -> second.equals("AS") ? OTHER_USER : null;
            case "BEGIN" -> second.equals("DISTRIBUTED") ? "A transaction cannot be DISTRIBUTED; take that out." : null;
            default -> null;
        };
        return Optional.ofNullable(reason)
                .map(why -> new Command.FlowChange(why, head.word(0).equals("GOTO")));
    }

    /** Any statement that nobody has claimed. */
    static Command other(StatementTokens head) {
        String noun = Keywords.DDL_VERBS.contains(head.word(0)) ? head.word(1) : "";
        if (head.word(0).equals("USE")) {
            return new Command.Use(head.token(1).getText());
        }
        if (noun.equals("DATABASE")) {
            return harmless(head, "there is one broker, in the database that is connected");
        }
        if (noun.equals("SCHEMA") && !head.has("TRANSFER")) {
            return harmless(head, "a queue's schema needs no creating");
        }
        if (noun.equals("ROLE")) {
            return harmless(head, "roles are the application server's");
        }
        if (head.word(0).equals("DROP") && Keywords.ROUTINES.contains(noun)) {
            return harmless(head, "Parley has no procedures, functions or triggers");
        }
        if (head.word(0).startsWith("EXEC")) {
            return new Command.Foreign(
                    head.label() + " is not run: Parley has no procedures and no dynamic SQL.", false);
        }
        return new Command.Foreign(
                head.label() + " is not a broker statement, and Parley is no general SQL engine.", false);
    }

    private static boolean onBrokerObject(StatementTokens head) {
        boolean permission = Keywords.PERMISSION_VERBS.contains(head.word(0));
        for (int i = 1; i < head.tokens().size(); i++) {
            if (head.token(i).is(TSqlParser.COLONS)) {
                String last = head.word(i - 1);
                boolean userType = last.equals("TYPE") && head.word(i - 2).equals("ON");
                return (BROKER_CLASSES.contains(last) && !userType)
                        || (permission
                                && Set.of("OBJECT", "DATABASE", "COLLECTION", "USER", "QUEUE")
                                        .contains(last));
            }
        }
        // Only a table has a list of columns.
        return permission && head.tokens().stream().noneMatch(token -> token.is(TSqlParser.OPENING));
    }

    private static Optional<Command> passedOver(StatementTokens head, String why) {
        return Optional.of(harmless(head, why));
    }

    private static Optional<Command> ofOtherObject(StatementTokens head, ObjectKind kind, String why) {
        ObjectName name = ObjectName.of(kind, head.token(2).getText());
        return Optional.of(new Command.Foreign(harmless(head, why).reason(), true, List.of(), name));
    }

    private static Command.Foreign harmless(StatementTokens head, String why) {
        return new Command.Foreign(head.label() + " is passed over: " + why + ".", true);
    }
}
