package io.parley.engine.runner.ddl;

import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.Statement;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The databases that scripts name. All that they USE are the one broker, so a script for two of them may create its
 * message types and contracts in each. But ALTER DATABASE must not do to this one what was meant for another.
 */
public final class UsedDatabases {
    private final Supplier<String> connected;

    private final Set<String> used = new HashSet<>();
    private String current = "";

    public UsedDatabases(Supplier<String> connected) {
        this.connected = connected;
    }

    /** Notes the databases that a script will use, since its ALTER DATABASE often comes before its USE. */
    public void expect(Script script) {
        for (Statement statement : ScriptContents.statements(script)) {
            if (statement.command() instanceof Command.Use use) {
                used.add(folded(use.database()));
            }
        }
    }

    public void use(String database) {
        current = folded(database);
    }

    /** The name after the last USE; empty before the first. */
    public String current() {
        return current;
    }

    /**
     * Whether the statement is for this broker. If not, it is refused, unless it would only enable another.
     *
     * @param harmful the options, besides DISABLE_BROKER, that would do harm here if they were meant for another
     */
    public boolean concernsBroker(Ddl.SetBroker set, Predicate<Ddl.BrokerOption> harmful, Ddl.Context around) {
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
        throw new UncatchableException(911, other + "; if that is meant, name it, or write CURRENT and leave out USE.");
    }

    private static String folded(String database) {
        return database.toLowerCase(Locale.ROOT);
    }
}
