package io.parley.engine.admin;

import io.parley.engine.admin.query.Refusal;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.script.Command;
import io.parley.engine.script.Ddl;
import io.parley.engine.script.Script;
import io.parley.engine.script.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The databases that scripts name. All that they USE are the one broker, so a script for two of them may create its
 * message types and contracts in each. But ALTER DATABASE must not do to this one what was meant for another.
 */
final class Databases {
    private final Supplier<String> connected;
    private final Map<ObjectKey, Set<String>> createdIn = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private String current = "";

    Databases(Supplier<String> connected) {
        this.connected = connected;
    }

    /** Notes the databases that a script will use, since its ALTER DATABASE often comes before its USE. */
    void expect(Script script) {
        for (Statement statement : Inventory.statements(script)) {
            if (statement.command() instanceof Command.Use use) {
                used.add(folded(use.database()));
            }
        }
    }

    void use(String database) {
        current = folded(database);
    }

    /** The name after the last USE; empty before the first. */
    String current() {
        return current;
    }

    /**
     * Whether the statement is for this broker. If not, it is refused, unless it would only enable another.
     *
     * @param harmful the options, besides DISABLE_BROKER, that would do harm here if they were meant for another
     */
    boolean concernsBroker(Ddl.SetBroker set, Predicate<Ddl.BrokerOption> harmful, Ddl.Surroundings around) {
        String named = set.database() == null ? current : folded(set.database());
        if (named.isEmpty() || named.equals(folded(connected.get()))) {
            return true;
        }
        String other =
                "This ALTER DATABASE is for '" + named + "', and the connected database is '" + connected.get() + "'";
        boolean harms = set.options().stream()
                .anyMatch(option -> option == Ddl.BrokerOption.DISABLE_BROKER || harmful.test(option));
        if (!harms && (set.database() == null || used.contains(named))) {
            return true;
        }
        if (!harms && set.options().stream().noneMatch(Ddl.BrokerOption::concernsPriority)) {
            around.warn(other + ", so it is not run.");
            return false;
        }
        throw new Refusal(911, other + "; if that is meant, name it, or write CURRENT and leave out USE.");
    }

    private static String folded(String database) {
        return database.toLowerCase(Locale.ROOT);
    }

    void define(Ddl ddl, Ddl.Surroundings around, LiveQueryContext context) {
        if (ddl instanceof Ddl.SetBroker set && !concernsBroker(set, option -> isHarmful(option, context), around)) {
            return;
        }
        if (!(ddl instanceof Ddl.Create create)) {
            context.define(ddl, around);
            return;
        }
        ObjectKey key = create.name().key();
        Set<String> databases = createdIn.computeIfAbsent(key, any -> new HashSet<>());
        if (!databases.isEmpty()
                && !databases.contains(current)
                && context.definitions()
                        .catalog()
                        .find(key)
                        .filter(create.definition().apply(around)::equals)
                        .isPresent()) {
            around.warn("The " + create.name() + " was created under another USE; both databases share it.");
        } else {
            context.define(ddl, around);
        }
        databases.add(current);
    }

    /** On a copy, ENABLE_BROKER is the operator's word that it may do the original's work. */
    private static boolean isHarmful(Ddl.BrokerOption option, LiveQueryContext context) {
        return option == Ddl.BrokerOption.ENABLE_BROKER
                ? context.dialogs().copyDetector().hold().isPresent()
                : option.endsDialogs();
    }
}
