package io.parley.engine.catalog;

import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.script.ddl.OptionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Says what differs between two catalogs. */
public final class Changes {
    private Changes() {}

    /** One difference. The action is CREATE, ALTER, DROP, GRANT, DENY or REVOKE. */
    public record Change(String action, String kind, String name) {
        @Override
        public String toString() {
            return action + " " + (kind.equals(ObjectKind.PERMISSION.words()) ? name : kind + " " + name);
        }
    }

    public static List<Change> between(Catalog stored, Catalog changed) {
        return between(stored, changed, change -> "");
    }

    /** The same in words, with the old and the new value of each option that an ALTER changes. */
    public static List<String> inDetail(Catalog stored, Catalog changed) {
        return between(stored, changed, Changes::details).stream()
                .map(Change::toString)
                .toList();
    }

    /** Never the rest of a definition, which in a subscription holds the values of headers. */
    private static String details(Catalog.Change change) {
        if (change.before() == null || change.after() == null) {
            return "";
        }
        Map<String, String> before = DefinitionOptions.of(change.before());
        Map<String, String> after = DefinitionOptions.of(change.after());
        var options = new OptionList();
        for (String name : DefinitionOptions.differing(change.before(), change.after())) {
            options.addIf(
                    !name.equals(OptionNames.DEFINITION),
                    name + " from " + before.getOrDefault(name, DefinitionOptions.NONE) + " to "
                            + after.getOrDefault(name, DefinitionOptions.NONE));
        }
        return options.between(": ", "");
    }

    private static List<Change> between(Catalog stored, Catalog changed, Function<Catalog.Change, String> details) {
        List<Change> changes = new ArrayList<>();
        for (Catalog.Change change : changed.changesSince(stored)) {
            Definition definition = Objects.requireNonNullElse(change.after(), change.before());
            String action = change.after() == null ? "DROP" : change.before() == null ? "CREATE" : "ALTER";
            if (definition instanceof Permission permission) {
                action = change.after() == null ? "REVOKE" : permission.denied() ? "DENY" : "GRANT";
            }
            changes.add(new Change(action, definition.key().kind().words(), definition.name() + details.apply(change)));
        }
        for (String option : Export.options(stored.broker(), changed.broker())) {
            changes.add(new Change("ALTER", "DATABASE", option));
        }
        return changes;
    }
}
