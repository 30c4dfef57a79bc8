package io.parley.engine.catalog;

import io.parley.BrokerException;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.script.finding.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The least change that takes the stored definitions to the declared ones. An object that stays keeps its number. */
public final class Reconciliation {
    private static final int MOST_GUESSES = 20;

    private final Catalog stored;
    private final Catalog declared;
    private final Map<ObjectKey, DeclaredDdl.Mention> mentions = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private DraftCatalog draft;

    public Reconciliation(DraftCatalog stored, DeclaredDdl declared, ApplyScope scope) {
        this.stored = stored.catalog();
        this.declared = declared.draft().catalog();
        mentions.putAll(declared.mentions());
        draft = stored.withBroker(scope.broker(this.stored, declared, findings::add));
        mentions.forEach((key, mention) -> draft = scope.goal(key, this.stored, declared, findings::add)
                .map(definition -> draft.with(keepingState(definition, mention)))
                .orElseGet(() -> draft.without(key)));
        mentions.keySet().forEach(key -> catalog().find(key).ifPresent(found -> addNeeded(found, declared)));
        mentions.forEach(this::tidy);
    }

    public Catalog catalog() {
        return draft.catalog();
    }

    public boolean changesNothing() {
        return catalog().broker().equals(stored.broker())
                && catalog().changesSince(stored).isEmpty();
    }

    /**
     * What is wrong with the result, or worth a word.
     *
     * @param whole whether these are all definitions; if not, a name may be defined elsewhere, or for another broker
     */
    public List<Finding> findings(boolean whole) {
        List<Finding> all = new ArrayList<>(findings);
        Finding.Kind kind = whole ? Finding.Kind.ERROR : Finding.Kind.WARNING;
        mentions.forEach((key, mention) -> {
            Definition definition = catalog().find(key).orElse(null);
            try {
                if (definition == null) {
                    if (stored.id(key) != 0) {
                        CatalogRules.checkUnused(draft, mention.name());
                    }
                    return;
                }
                for (ObjectName needed : References.needs(definition)) {
                    if (!draft.has(needed.key())) {
                        all.add(Finding.error(
                                        mention.at(),
                                        CatalogRules.missing(draft, definition, needed, all.size() < MOST_GUESSES))
                                .as(kind));
                    }
                }
                CatalogRules.checkConflicts(draft, definition);
                if (definition instanceof Route route && !declared.find(key).equals(Optional.of(route))) {
                    // Options that are right in the script may not go with those that were kept.
                    ObjectRules.check(route, warning -> {});
                }
            } catch (BrokerException e) {
                all.add(Finding.error(mention.at(), e).as(kind));
            }
        });
        return all;
    }

    /** A warning for each object that a guard has kept different from what the scripts give an empty broker. */
    public List<Finding> differencesFrom(Reconciliation fresh) {
        return fresh.mentions.values().stream()
                .filter(mention -> {
                    Optional<Definition> intended =
                            fresh.catalog().find(mention.name().key());
                    return intended.isPresent()
                            && draft.has(mention.name().key())
                            && !intended.equals(catalog().find(mention.name().key()));
                })
                .map(
                        mention -> Finding.of(
                                Finding.Kind.WARNING,
                                mention.at(),
                                "The " + mention.name()
                                        + " exists and differs from this statement, which an IF keeps from running; take the IF away to have it changed."))
                .toList();
    }

    /** Creates what the scripts declare and the scope has left out, if this definition cannot do without it. */
    private void addNeeded(Definition definition, DeclaredDdl declared) {
        for (ObjectName needed : References.needs(definition)) {
            if (!draft.has(needed.key()) && declared.creates(needed.key())) {
                declared.draft().catalog().find(needed.key()).ifPresent(found -> {
                    draft = draft.with(found);
                    addNeeded(found, declared);
                });
            }
        }
    }

    private void tidy(ObjectKey key, DeclaredDdl.Mention mention) {
        Optional<Definition> definition = catalog().find(key);
        if (definition.isEmpty()) {
            draft = draft.withoutAttachments(key);
        } else if (mention.maybeForeign()) {
            References.host(definition.get()).filter(on -> !draft.has(on.key())).ifPresent(on -> {
                findings.add(Finding.of(Finding.Kind.SKIPPED, mention.at(), ImmediateDdl.notAQueue(on)));
                draft = draft.without(key);
            });
        }
    }

    /** What has happened to an object since it was created is not the script's to undo. */
    private Definition keepingState(Definition declared, DeclaredDdl.Mention mention) {
        Definition old = stored.find(declared.key()).orElse(null);
        if (declared instanceof Queue queue && old instanceof Queue before && before.disabledReason() != null) {
            if (queue.enabled()) {
                findings.add(Finding.of(
                        Finding.Kind.WARNING,
                        mention.at(),
                        "The queue '" + queue.name() + "' stays off (" + before.disabledReason()
                                + "); resume it, or run ALTER QUEUE WITH STATUS = ON."));
            }
            return queue.turnedOff(before.disabledReason());
        }
        if (declared instanceof Schedule schedule
                && old instanceof Schedule before
                && before.status() == Schedule.Status.PAUSED) {
            if (schedule.isOn()) {
                findings.add(Finding.of(
                        Finding.Kind.WARNING,
                        mention.at(),
                        "The schedule '" + schedule.name() + "' stays paused; run ALTER SCHEDULE WITH STATUS = ON."));
            }
            return schedule.paused();
        }
        if (declared instanceof Route route
                && old instanceof Route before
                && route.lifetime() != null
                && before.lifetime() != null
                && route.lifetime().seconds() == before.lifetime().seconds()) {
            return new Route(
                    route.name(),
                    route.owner(),
                    route.service(),
                    route.brokerInstance(),
                    before.lifetime(),
                    route.address(),
                    route.mirrorAddress());
        }
        if (declared instanceof Certificate certificate
                && old instanceof Certificate before
                && certificate.request() != null
                && certificate.request().equals(before.request())
                && before.encoded() != null) {
            return certificate.withEncoded(before.encoded());
        }
        return declared;
    }
}
