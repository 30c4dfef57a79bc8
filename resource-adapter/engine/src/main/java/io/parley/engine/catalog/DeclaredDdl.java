package io.parley.engine.catalog;

import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.script.ddl.OptionNames;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.Ddl;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Follows DDL to the definitions that it ends with. CREATE says what an object is to be, whether or not it exists, and
 * nothing is held against the others until the end, so neither the order of files nor a second run matters.
 */
public final class DeclaredDdl {
    static final String ENABLED = "ENABLE_BROKER";
    static final String PRIORITY = "HONOR_BROKER_PRIORITY";

    /** The last statement about an object. */
    record Mention(ObjectName name, ScriptPosition at, boolean maybeForeign) {}

    private final Map<ObjectKey, Mention> mentions = new LinkedHashMap<>();
    private final Map<ObjectKey, Definition> created = new HashMap<>();
    private final Map<ObjectKey, Set<String>> written = new HashMap<>();
    private final Map<String, ScriptPosition> brokerOptions = new HashMap<>();
    private DraftCatalog draft;

    public DeclaredDdl(DraftCatalog start) {
        this.draft = start;
    }

    /** Starts as if these objects had never been created. */
    public static DeclaredDdl without(DraftCatalog start, Collection<ObjectKey> absent) {
        DraftCatalog rest = start;
        for (ObjectKey key : absent) {
            rest = BuiltIns.isFixed(key) ? rest : rest.without(key);
        }
        return new DeclaredDdl(rest);
    }

    /** The definitions after the statements so far. */
    public DraftCatalog draft() {
        return draft;
    }

    public void take(ScriptPosition at, Ddl ddl, Ddl.Context around) {
        if (ddl instanceof Ddl.Create create) {
            create(at, create, around);
        } else if (ddl instanceof Ddl.Alter alter) {
            Definition old = draft.catalog()
                    .find(alter.name().key())
                    .orElseThrow(() -> CatalogRules.notFound(draft, alter.name(), "alter", false));
            written.computeIfAbsent(old.key(), key -> new HashSet<>()).addAll(alter.options());
            put(at, alter.edit().apply(old, around), around);
        } else if (ddl instanceof Ddl.Drop drop) {
            for (ObjectName name : drop.names()) {
                ObjectRules.requireChangeable(name);
                mentions.put(name.key(), new Mention(name, at, false));
                created.remove(name.key());
                written.remove(name.key());
                draft = draft.without(name.key());
            }
        } else if (ddl instanceof Ddl.Permit permit) {
            for (Permission permission : permit.permissions()) {
                mentions.put(permission.key(), new Mention(ObjectName.of(permission), at, permit.maybeForeign()));
                written.put(permission.key(), Set.of(OptionNames.DEFINITION));
                draft = permit.revoke() ? draft.without(permission.key()) : draft.with(permission);
            }
        } else {
            var set = (Ddl.SetBroker) ddl;
            set.options().forEach(option -> brokerOptions.put(option.concernsPriority() ? PRIORITY : ENABLED, at));
            set.options().stream()
                    .filter(Ddl.BrokerOption::endsDialogs)
                    .forEach(
                            option -> around.warn(
                                    option
                                            + " counts as ENABLE_BROKER here, since it would end every dialog each time; to have it done, use run."));
            draft = draft.withBroker(ImmediateDdl.switched(draft.catalog().broker(), set));
        }
    }

    /** Keeps the object, but lets a later CREATE differ from it without a warning. */
    public void allowAnother(ObjectKey key) {
        created.remove(key);
    }

    private void create(ScriptPosition at, Ddl.Create create, Ddl.Context around) {
        ObjectKey key = create.name().key();
        if (BuiltIns.isFixed(key)) {
            around.warn("The " + create.name() + " is built in, and stays as it is.");
            return;
        }
        Definition definition = create.definition().apply(around);
        Definition earlier = created.put(key, definition);
        if (definition.equals(earlier)) {
            return;
        }
        if (earlier != null && mentions.containsKey(key)) {
            around.warn("The " + create.name() + " is also defined at " + mentions.get(key).at
                    + ", differently; this later definition counts.");
        }
        written.put(key, new HashSet<>(create.options()));
        put(at, definition, around);
    }

    private void put(ScriptPosition at, Definition definition, Ddl.Context around) {
        // Kept even if it is wrong, so that one mistake is not reported again by all that name the object.
        mentions.put(definition.key(), new Mention(ObjectName.of(definition), at, false));
        if (!BuiltIns.isFixed(definition.key())) {
            draft = draft.with(definition);
        }
        ObjectRules.check(definition, around::warn);
    }

    /** Whether the object is as the statements have made it, rather than one that they have only altered. */
    boolean creates(ObjectKey key) {
        return created.containsKey(key);
    }

    /** The {@link OptionNames} that the statements have written out for an object. */
    Set<String> written(ObjectKey key) {
        return written.getOrDefault(key, Set.of());
    }

    /** Where {@link #ENABLED} and {@link #PRIORITY} have been set, if they have. */
    Map<String, ScriptPosition> brokerOptions() {
        return brokerOptions;
    }

    /** The objects that a statement has been about, in order. */
    Map<ObjectKey, Mention> mentions() {
        return mentions;
    }
}
