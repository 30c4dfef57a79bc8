package io.parley.engine.runner.session;

import io.parley.engine.model.definition.Permission;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Conversation;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Scripts as the audit has them: keywords and the names of objects, but never the text, which may hold passwords and bodies. */
public final class ScriptSummary {
    private static final int MOST_LISTED = 20;

    private ScriptSummary() {}

    public static String ofRun(List<Script> scripts) {
        return "run " + names(scripts) + ": "
                + listed(changing(scripts)
                        .map(ScriptSummary::described)
                        .distinct()
                        .toList());
    }

    /** With the changes that it has made, which are none if it was refused. */
    public static String ofApply(List<Script> scripts, boolean forced, List<?> changes) {
        return (forced ? "apply with force " : "apply ")
                + names(scripts)
                + (changes.isEmpty() ? "" : ": " + listed(changes));
    }

    static boolean mayChange(Script script) {
        return changing(List.of(script)).findAny().isPresent();
    }

    private static Stream<Statement> changing(List<Script> scripts) {
        return scripts.stream()
                .flatMap(script -> script.batches().stream())
                .flatMap(batch -> batch.flattened().stream())
                .filter(statement -> statement.command() instanceof Ddl || statement.command() instanceof Conversation);
    }

    private static String names(List<Script> scripts) {
        return listed(scripts.stream().map(script -> script.source().name()).toList());
    }

    private static String described(Statement statement) {
        Command command = statement.command();
        if (command instanceof Ddl.Create create) {
            return "CREATE " + create.name();
        }
        if (command instanceof Ddl.Alter alter) {
            return "ALTER " + alter.name();
        }
        if (command instanceof Ddl.Drop drop) {
            return "DROP " + listed(drop.names());
        }
        if (command instanceof Ddl.Permit permit) {
            return statement.label() + " ("
                    + listed(permit.permissions().stream().map(Permission::name).toList()) + ")";
        }
        if (command instanceof Ddl.SetBroker broker) {
            return "ALTER DATABASE SET " + listed(broker.options());
        }
        return command instanceof Conversation.Receive receive ? "RECEIVE FROM " + receive.queue() : statement.label();
    }

    private static String listed(List<?> items) {
        return items.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "))
                + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
    }
}
