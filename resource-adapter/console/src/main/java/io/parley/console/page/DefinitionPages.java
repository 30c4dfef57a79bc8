package io.parley.console.page;

import io.parley.console.broker.Adapter;
import io.parley.console.text.ShownStatement;
import io.parley.engine.catalog.References;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.Route;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The definitions, one by one. */
@Path("/")
@Produces(View.HTML)
@RequestScoped
public class DefinitionPages {
    private static final List<ObjectKind> FIRST_KINDS = List.of(
            ObjectKind.SERVICE, ObjectKind.QUEUE, ObjectKind.CONTRACT, ObjectKind.MESSAGE_TYPE, ObjectKind.ROUTE);

    /** One object, with the statement that creates it and the objects on either side of it. */
    public record Entry(
            Definition definition,
            boolean builtIn,
            boolean expired,
            List<ShownStatement> statements,
            List<ObjectName> uses,
            List<ObjectName> usedBy) {}

    /**
     * The objects of one kind.
     *
     * @param name the one that was asked for, or null for all
     */
    public record Listing(
            Map<ObjectKind, Integer> counts,
            ObjectKind kind,
            @Nullable String name,
            NamedList<Entry> entries) {}

    @Inject
    Adapter adapter;

    @GET
    @Path("definitions")
    public View list(
            @QueryParam("kind") @DefaultValue("SERVICE") ObjectKind kind,
            @QueryParam("name") @Nullable String name,
            @Context UriInfo uri) {
        Catalog catalog = adapter.engine().definitions().current();
        Map<ObjectKind, Integer> counts = new LinkedHashMap<>();
        FIRST_KINDS.forEach(first -> counts.put(first, 0));
        Map<ObjectName, List<ObjectName>> users = new HashMap<>();
        for (ObjectKind each : ObjectKind.values()) {
            counts.put(each, names(catalog, each).size());
            for (Definition user : catalog.all(each, Definition.class)) {
                uses(catalog, user)
                        .forEach(used -> users.computeIfAbsent(used, key -> new ArrayList<>())
                                .add(ObjectName.of(user)));
            }
        }
        Instant now = Instant.ofEpochMilli(adapter.now());
        List<Definition> named = catalog.all(kind, Definition.class).stream()
                .filter(definition -> name == null
                        || definition.name().equals(name)
                        || definition.key().equals(kind.key(name))
                        || (kind == ObjectKind.QUEUE && definition.name().equalsIgnoreCase(name)))
                .sorted(Comparator.comparing((Definition definition) -> BuiltIns.isFixed(definition.key()))
                        .thenComparing(Definition::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        NamedList<Entry> entries = NamedList.of(named, Definition::name, "definition", "definitions", uri)
                .map(definition -> new Entry(
                        definition,
                        BuiltIns.isFixed(definition.key()),
                        definition instanceof Route route && !route.isLiveAt(now),
                        ShownStatement.of(definition, now),
                        uses(catalog, definition),
                        users.getOrDefault(ObjectName.of(definition), List.of())));
        return new View("definitions", new Listing(counts, kind, name, entries));
    }

    /** What it needs, and the user who owns it or is granted it, where that is a defined one. */
    private static List<ObjectName> uses(Catalog catalog, Definition definition) {
        Stream<ObjectName> principals = definition instanceof Permission permission
                ? Stream.of(ObjectKind.USER, ObjectKind.LOGIN).map(kind -> ObjectName.of(kind, permission.grantee()))
                : Stream.ofNullable(References.owner(definition)).map(owner -> ObjectName.of(ObjectKind.USER, owner));
        return Stream.concat(
                        References.needs(definition).stream(),
                        principals
                                .flatMap(name -> catalog.find(name.key()).stream())
                                .map(ObjectName::of))
                .distinct()
                .toList();
    }

    /** Those of one kind that scripts have declared. */
    static List<String> names(Catalog catalog, ObjectKind kind) {
        return catalog.all(kind, Definition.class).stream()
                .filter(definition -> !BuiltIns.isFixed(definition.key()))
                .map(Definition::name)
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }
}
