package io.parley.engine.catalog;

import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.script.statement.Ddl;

/** Runs one statement as SQL Server does: what it names must exist now, and what it creates must not. */
public final class ImmediateDdl {
    private ImmediateDdl() {}

    /** The definitions after the statement. What NEW_BROKER and its like do to dialogs is left to the caller. */
    public static DraftCatalog run(DraftCatalog draft, Ddl ddl, Ddl.Context around) {
        if (ddl instanceof Ddl.Create create) {
            if (draft.has(create.name().key())) {
                throw CatalogRules.duplicate(create.name());
            }
            return put(draft, create.definition().apply(around), around);
        }
        if (ddl instanceof Ddl.Alter alter) {
            Definition old = draft.catalog()
                    .find(alter.name().key())
                    .orElseThrow(() -> CatalogRules.notFound(draft, alter.name(), "alter", true));
            return put(draft, byOperator(old, alter.edit().apply(old, around)), around);
        }
        if (ddl instanceof Ddl.Drop drop) {
            return drop(draft, drop);
        }
        if (ddl instanceof Ddl.Permit permit) {
            return permit(draft, permit, around);
        }
        return draft.withBroker(switched(draft.catalog().broker(), (Ddl.SetBroker) ddl));
    }

    static BrokerIdentity switched(BrokerIdentity broker, Ddl.SetBroker set) {
        boolean enabled = broker.enabled();
        boolean honor = broker.honorPriority();
        for (Ddl.BrokerOption option : set.options()) {
            switch (option) {
                case HONOR_PRIORITY, IGNORE_PRIORITY -> honor = option == Ddl.BrokerOption.HONOR_PRIORITY;
                default -> enabled = option != Ddl.BrokerOption.DISABLE_BROKER;
            }
        }
        return new BrokerIdentity(broker.id(), enabled, honor);
    }

    private static DraftCatalog put(DraftCatalog draft, Definition definition, Ddl.Context around) {
        ObjectRules.check(definition, around::warn);
        DraftCatalog changed = draft.with(definition);
        CatalogRules.check(changed, definition);
        return changed;
    }

    /** The reason is what keeps a later {@code apply} from turning a queue on again, and likewise a schedule's status. */
    private static Definition byOperator(Definition old, Definition changed) {
        if (old instanceof Schedule was && changed instanceof Schedule schedule && was.isOn() && !schedule.isOn()) {
            return schedule.paused();
        }
        return old instanceof Queue before && changed instanceof Queue after && before.enabled() && !after.enabled()
                ? after.turnedOff("turned off by ALTER QUEUE")
                : changed;
    }

    private static DraftCatalog drop(DraftCatalog draft, Ddl.Drop drop) {
        DraftCatalog rest = draft;
        for (ObjectName name : drop.names()) {
            if (rest.has(name.key())) {
                ObjectRules.requireChangeable(name);
                rest = rest.without(name.key()).withoutAttachments(name.key());
                CatalogRules.checkUnused(rest, name);
            } else if (!drop.ifExists()) {
                throw CatalogRules.notFound(rest, name, "drop", true);
            }
        }
        return rest;
    }

    private static DraftCatalog permit(DraftCatalog draft, Ddl.Permit permit, Ddl.Context around) {
        ObjectName on = permit.on();
        if (on != null && !draft.has(on.key()) && !References.isBuiltInUser(on)) {
            if (!permit.maybeForeign()) {
                throw CatalogRules.notFound(draft, on, "set permissions on", true);
            }
            around.warn(notAQueue(on));
            return draft;
        }
        DraftCatalog changed = draft;
        for (Permission permission : permit.permissions()) {
            changed = permit.revoke() ? changed.without(permission.key()) : changed.with(permission);
        }
        return changed;
    }

    static String notAQueue(ObjectName on) {
        return "The permission is passed over: '" + on.name() + "' is not a queue.";
    }
}
