package io.parley.engine.script.statement;

import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.script.finding.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What scripts hold, whether or not it would be reached. */
public final class ScriptContents {
    private ScriptContents() {}

    public static List<Statement> statements(Script script) {
        return script.batches().stream()
                .flatMap(batch -> batch.flattened().stream())
                .toList();
    }

    public static Set<ObjectKey> created(Script script) {
        Set<ObjectKey> keys = new LinkedHashSet<>();
        for (Statement statement : statements(script)) {
            if (statement.command() instanceof Ddl.Create create) {
                keys.add(create.name().key());
            }
        }
        return keys;
    }

    public static List<ObjectKey> dropped(Script script) {
        return statements(script).stream()
                .flatMap(statement ->
                        statement.command() instanceof Ddl.Drop drop ? drop.names().stream() : Stream.empty())
                .map(ObjectName::key)
                .toList();
    }

    /** The objects that a script creates, alters, drops, grants or revokes. */
    public static Set<ObjectKey> mentioned(Script script) {
        Set<ObjectKey> keys = created(script);
        keys.addAll(dropped(script));
        for (Statement statement : statements(script)) {
            if (statement.command() instanceof Ddl.Alter alter) {
                keys.add(alter.name().key());

            } else if (statement.command() instanceof Ddl.Permit permit) {
                permit.permissions().forEach(permission -> keys.add(permission.key()));
            }
        }
        return keys;
    }

    public static Set<ObjectKey> mentioned(List<Script> scripts) {
        return scripts.stream().flatMap(script -> mentioned(script).stream()).collect(Collectors.toSet());
    }

    public static boolean has(List<Script> scripts, Class<? extends Command> kind) {
        return scripts.stream()
                .flatMap(script -> statements(script).stream())
                .anyMatch(statement -> kind.isInstance(statement.command()));
    }

    /** A variable exists in all of its batch, even if its DECLARE is in a branch that is not taken. */
    public static List<Control.Declaration> declarations(Script.Batch batch) {
        return batch.flattened().stream()
                .flatMap(statement -> statement.command() instanceof Control.Declare declare
                        ? declare.variables().stream()
                        : Stream.empty())
                .toList();
    }

    /** The variables that a statement sets. */
    public static List<String> assigned(Command command) {
        List<Query.Item> items = List.of();
        if (command instanceof Control.Assign assign) {
            return List.of(assign.variable());
        } else if (command instanceof Control.Declare declare) {
            return declare.variables().stream()
                    .filter(variable -> variable.initial() != null)
                    .map(Control.Declaration::name)
                    .toList();
        } else if (command instanceof Command.Foreign foreign) {
            return foreign.variables();
        } else if (command instanceof Command.Broken broken) {
            return broken.variables();
        } else if (command instanceof Conversation.Begin begin) {
            return List.of(begin.variable());
        } else if (command instanceof Conversation.GetGroup get) {
            return List.of(get.variable());
        } else if (command instanceof Control.Select select) {
            items = select.query().items();
        } else if (command instanceof Conversation.Receive receive) {
            items = receive.items();
        }
        return items.stream()
                .flatMap(item -> Stream.ofNullable(item.variable()))
                .toList();
    }

    /** What reading found, and a line for each statement that {@code apply} does not run. */
    public static List<Finding> findings(Script script) {
        List<Finding> findings = new ArrayList<>(script.findings());
        for (Statement statement : statements(script)) {
            Command command = statement.command();
            if (command instanceof Command.Broken broken) {
                findings.add(
                        broken.matters()
                                ? broken.error()
                                : skipped(statement, broken.error().message()));
            } else if (command instanceof Command.Use) {
                findings.add(skipped(statement, Command.Use.REASON));
            } else if (command instanceof Command.Unoffered unoffered) {
                findings.add(Finding.of(Finding.Kind.LEFT_OUT, statement.at(), unoffered.reason()));
            } else if (command instanceof Command.FlowChange steering) {
                findings.add(Finding.of(Finding.Kind.LEFT_OUT, statement.at(), steering.reason()));
            } else if (command instanceof Command.Foreign foreign) {
                findings.add(skipped(statement, foreign.reason()));
            } else if (!(command instanceof Ddl)
                    && (command.inner().isEmpty() || statement.label().equals("WHILE"))
                    && !(command instanceof Control.Block)
                    && !(command instanceof Control.SetOptions set
                            && set.unusual().containsKey(SessionOption.NOEXEC))) {
                findings.add(skipped(
                        statement, (statement.label() + " defines nothing, so apply does not run it.").intern()));
            }
        }
        return findings;
    }

    /** By file, in the order in which the files first appear, and then by place. */
    public static List<Finding> sorted(List<Finding> findings) {
        Map<String, Integer> files = new HashMap<>();
        findings.forEach(finding -> files.putIfAbsent(finding.at().file(), files.size()));
        List<Finding> sorted = findings.stream()
                .sorted(Comparator.comparingInt((Finding finding) ->
                                files.getOrDefault(finding.at().file(), 0))
                        .thenComparingInt(finding -> finding.at().line())
                        .thenComparingInt(finding -> finding.at().column()))
                .toList();
        // Equal ones now lie together, and a set of all would take more memory than the script.
        List<Finding> distinct = new ArrayList<>(sorted.size());
        Set<Finding> atPlace = new HashSet<>();
        for (Finding finding : sorted) {
            if (!distinct.isEmpty() && !distinct.get(distinct.size() - 1).at().equals(finding.at())) {
                atPlace = new HashSet<>();
            }
            if (atPlace.add(finding)) {
                distinct.add(finding);
            }
        }
        return distinct;
    }

    private static Finding skipped(Statement statement, String reason) {
        return Finding.of(Finding.Kind.SKIPPED, statement.at(), reason);
    }
}
