package io.parley.engine.runner.ddl;

import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.catalog.References;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The endpoints and certificates that are not the broker's, such as those for mirroring. Their CREATE is passed over, and
 * so is each statement about them, which looks just like one about the broker's own.
 */
public final class ForeignObjects {
    /** Those that every SQL Server has, and the one that its wizard for availability groups makes. */
    private static final List<String> KNOWN_ENDPOINTS = List.of(
            "Dedicated Admin Connection",
            "TSQL Local Machine",
            "TSQL Named Pipes",
            "TSQL Default TCP",
            "TSQL Default VIA",
            "Hadr_endpoint");

    private final Set<ObjectKey> foreign = new HashSet<>();
    private final Set<ObjectKey> own = new HashSet<>();

    public ForeignObjects() {
        KNOWN_ENDPOINTS.forEach(name -> foreign.add(ObjectKind.ENDPOINT.key(name)));
    }

    /** Notes those that a script will create, since their DROP or GRANT may come first. */
    public void expect(Script script) {
        for (Statement statement : ScriptContents.statements(script)) {
            if (statement.command() instanceof Command.Foreign other && other.creates() != null) {
                foreign.add(other.creates().key());
            } else if (statement.command() instanceof Ddl.Create create && !isPrincipal(create.name())) {
                own.add(create.name().key());
            }
        }
    }

    /** Why the statement is passed over, if it is about one. */
    public Optional<String> whyPassedOver(Ddl ddl, Ddl.Context around, Supplier<DraftCatalog> definitions) {
        Optional<ObjectName> found = named(ddl, around)
                .filter(name -> foreign.contains(name.key())
                        && !own.contains(name.key())
                        && !definitions.get().has(name.key()))
                .findFirst();
        if (found.isPresent() && ddl instanceof Ddl.Create create) {
            foreign.add(create.name().key());
        }
        return found.map(name -> "The statement is passed over: the " + name + " is not the broker's.");
    }

    private static Stream<ObjectName> named(Ddl ddl, Ddl.Context around) {
        if (ddl instanceof Ddl.Create create && isPrincipal(create.name())) {
            return References.needs(create.definition().apply(around)).stream();
        }
        if (ddl instanceof Ddl.Alter alter) {
            return Stream.of(alter.name());
        }
        if (ddl instanceof Ddl.Drop drop) {
            return drop.names().stream();
        }
        return ddl instanceof Ddl.Permit permit ? Stream.ofNullable(permit.on()) : Stream.empty();
    }

    private static boolean isPrincipal(ObjectName name) {
        return name.kind() == ObjectKind.USER || name.kind() == ObjectKind.LOGIN;
    }
}
