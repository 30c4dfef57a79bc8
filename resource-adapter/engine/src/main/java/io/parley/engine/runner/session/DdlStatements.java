package io.parley.engine.runner.session;

import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.runner.ddl.UsedDatabases;
import io.parley.engine.script.statement.Ddl;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Runs the DDL of a session. */
final class DdlStatements {
    private final LiveQueryContext context;
    private final UsedDatabases databases;
    private final Map<ObjectKey, Set<String>> createdIn = new HashMap<>();

    DdlStatements(LiveQueryContext context, UsedDatabases databases) {
        this.context = context;
        this.databases = databases;
    }

    void run(Ddl ddl, Ddl.Context around) {
        if (ddl instanceof Ddl.SetBroker set && !databases.concernsBroker(set, this::isHarmful, around)) {
            return;
        }
        if (!(ddl instanceof Ddl.Create create)) {
            context.define(ddl, around);
            return;
        }
        ObjectKey key = create.name().key();
        Set<String> under = createdIn.computeIfAbsent(key, any -> new HashSet<>());
        if (!under.isEmpty()
                && !under.contains(databases.current())
                && context.definitions()
                        .catalog()
                        .find(key)
                        .filter(create.definition().apply(around)::equals)
                        .isPresent()) {
            around.warn("The " + create.name() + " was created under another USE; both databases share it.");
        } else {
            context.define(ddl, around);
        }
        under.add(databases.current());
    }

    /** On a copy, ENABLE_BROKER is the operator's word that it may do the original's work. */
    private boolean isHarmful(Ddl.BrokerOption option) {
        return option == Ddl.BrokerOption.ENABLE_BROKER
                ? context.dialogs().copyDetector().hold().isPresent()
                : option.endsDialogs();
    }
}
