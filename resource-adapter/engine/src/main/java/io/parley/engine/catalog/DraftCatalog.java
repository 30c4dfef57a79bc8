package io.parley.engine.catalog;

import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.Queue;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/** A catalog that also knows who names each object, so that no statement has to look at all of it. Immutable. */
public final class DraftCatalog {
    private final Catalog catalog;
    private final PMap<ObjectKey, PSet<ObjectKey>> namedBy;

    private DraftCatalog(Catalog catalog, PMap<ObjectKey, PSet<ObjectKey>> namedBy) {
        this.catalog = catalog;
        this.namedBy = namedBy;
    }

    public static DraftCatalog of(Catalog catalog) {
        PMap<ObjectKey, PSet<ObjectKey>> index = HashTreePMap.empty();
        for (ObjectKind kind : ObjectKind.values()) {
            for (Definition definition : catalog.all(kind, Definition.class)) {
                index = indexed(index, definition, PSet::plus);
            }
        }
        return new DraftCatalog(catalog, index);
    }

    public Catalog catalog() {
        return catalog;
    }

    /** This draft, once its catalog has been stored as the given one. */
    public DraftCatalog storedAs(Catalog stored) {
        return new DraftCatalog(stored, namedBy);
    }

    public boolean has(ObjectKey key) {
        return catalog.id(key) != 0;
    }

    /** The queues of this name, whatever their schema. */
    public List<Queue> queuesNamed(String name) {
        return naming(References.inAnySchema(name)).stream()
                .map(Queue.class::cast)
                .toList();
    }

    /** The definitions that name this object, oldest first. */
    List<Definition> naming(ObjectKey key) {
        return namedBy.getOrDefault(key, HashTreePSet.empty()).stream()
                .sorted(Comparator.comparingInt(catalog::id))
                .flatMap(other -> catalog.find(other).stream())
                .toList();
    }

    DraftCatalog with(Definition definition) {
        return new DraftCatalog(catalog.with(definition), indexed(unindexed(definition.key()), definition, PSet::plus));
    }

    DraftCatalog without(ObjectKey key) {
        return has(key) ? new DraftCatalog(catalog.without(key), unindexed(key)) : this;
    }

    /** Takes away what cannot outlive a dropped object: permissions on it or held by it, and its notifications. */
    DraftCatalog withoutAttachments(ObjectKey dropped) {
        DraftCatalog rest = this;
        for (Definition other : naming(dropped)) {
            boolean sharedName = (dropped.kind() == ObjectKind.LOGIN && has(ObjectKind.USER.key(dropped.folded())))
                    || (dropped.kind() == ObjectKind.USER && has(ObjectKind.LOGIN.key(dropped.folded())));
            if (References.host(other)
                            .filter(host -> host.key().equals(dropped))
                            .isPresent()
                    || (other instanceof Permission && !sharedName)) {
                rest = rest.without(other.key());
            }
        }
        return rest;
    }

    DraftCatalog withBroker(BrokerIdentity broker) {
        return new DraftCatalog(catalog.withBroker(broker), namedBy);
    }

    private PMap<ObjectKey, PSet<ObjectKey>> unindexed(ObjectKey key) {
        return catalog.find(key).map(old -> indexed(namedBy, old, PSet::minus)).orElse(namedBy);
    }

    private static PMap<ObjectKey, PSet<ObjectKey>> indexed(
            PMap<ObjectKey, PSet<ObjectKey>> index,
            Definition definition,
            BiFunction<PSet<ObjectKey>, ObjectKey, PSet<ObjectKey>> edit) {
        PMap<ObjectKey, PSet<ObjectKey>> changed = index;
        for (ObjectKey named : References.indexKeys(definition)) {
            changed = changed.plus(
                    named, edit.apply(changed.getOrDefault(named, HashTreePSet.empty()), definition.key()));
        }
        return changed;
    }
}
