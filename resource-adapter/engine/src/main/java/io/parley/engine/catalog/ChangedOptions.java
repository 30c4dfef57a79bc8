package io.parley.engine.catalog;

import io.parley.engine.catalog.DeployedOptions.Said;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.script.ddl.OptionNames;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptPosition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Takes only the options whose text has changed since the scripts were last deployed, so that what an operator has done
 * meanwhile stays.
 *
 * <p>A deployment on schema version 1 left no record of its text. Where an option may then be the operator's as well as
 * the old script's, it stays, with a warning.
 *
 * @param last the record of this application's last deployment; empty if there is none
 * @param others those of other applications, the latest first. One of them may be this one under an earlier name
 * @param unrecorded who was last deployed without a record
 * @param inChangedScripts the objects that are mentioned in a script with a new checksum
 */
public record ChangedOptions(
        DeployedOptions last, List<DeployedOptions> others, Unrecorded unrecorded, Set<ObjectKey> inChangedScripts)
        implements ApplyScope {
    /** The values of {@link #unrecorded}. */
    public enum Unrecorded {
        NOBODY,
        ANOTHER_APPLICATION,
        THIS_APPLICATION
    }

    private static final String VERB = "verb";

    @Override
    public Optional<Definition> goal(ObjectKey key, Catalog catalog, DeclaredDdl declared, Consumer<Finding> warnings) {
        Optional<Definition> stored = catalog.find(key);
        Optional<Definition> given = declared.draft().catalog().find(key);
        DeclaredDdl.Mention mention = Objects.requireNonNull(declared.mentions().get(key));
        if (unrecorded == Unrecorded.THIS_APPLICATION && !inChangedScripts.contains(key)) {
            return stored;
        }
        boolean recreates = stored.isPresent() && declared.creates(key);
        Optional<Said> earlier = last.of(key).or(() -> recreates ? lastCreation(key) : Optional.empty());
        Said now = said(key, declared);
        if (earlier.filter(now::equals).isPresent()) {
            if (stored.isEmpty() && given.isPresent()) {
                warnings.accept(warning(
                        mention.at(),
                        "The " + mention.name() + " has been removed since this statement was deployed, and is"
                                + " created again only if a change needs it; to have it back, use 'parley apply'."));
            }
            return stored;
        }
        if (stored.isEmpty() || given.isEmpty()) {
            return given;
        }
        if (earlier.isEmpty()
                && (unrecorded == Unrecorded.THIS_APPLICATION || (recreates && unrecorded != Unrecorded.NOBODY))) {
            return Optional.of(inDoubt(stored.get(), given.get(), mention, warnings));
        }
        Said before = earlier.orElse(Said.NOTHING);
        return Optional.of(DefinitionOptions.mixed(stored.get(), given.get(), option -> now.differsIn(option, before)));
    }

    @Override
    public BrokerIdentity broker(Catalog catalog, DeclaredDdl declared, Consumer<Finding> warnings) {
        BrokerIdentity stored = catalog.broker();
        BrokerIdentity given = declared.draft().catalog().broker();
        return new BrokerIdentity(
                stored.id(),
                brokerOption(DeclaredDdl.ENABLED, stored.enabled(), given.enabled(), declared, warnings),
                brokerOption(DeclaredDdl.PRIORITY, stored.honorPriority(), given.honorPriority(), declared, warnings));
    }

    /**
     * The record for the next deployment.
     *
     * @param mentioned all objects in the scripts' text; for one that a guard has passed over, the old record stays
     */
    public DeployedOptions record(DeclaredDdl declared, Set<ObjectKey> mentioned) {
        var record = new DeployedOptions();
        mentioned.forEach(key -> last.of(key).ifPresent(said -> record.put(key, said)));
        declared.mentions().forEach((key, mention) -> {
            if (!isOnNoQueue(key, declared)) {
                record.put(key, said(key, declared));
            }
        });
        BrokerIdentity broker = declared.draft().catalog().broker();
        Map<String, String> options = new HashMap<>(Map.of(
                DeclaredDdl.ENABLED, OptionList.onOff(broker.enabled()),
                DeclaredDdl.PRIORITY, OptionList.onOff(broker.honorPriority())));
        options.keySet().retainAll(declared.brokerOptions().keySet());
        record.put(DeployedOptions.BROKER, Said.of(options));
        return record;
    }

    private boolean brokerOption(
            String option, boolean stored, boolean given, DeclaredDdl declared, Consumer<Finding> warnings) {
        Optional<Said> earlier = Stream.concat(Stream.of(last), others.stream())
                .flatMap(record -> record.of(DeployedOptions.BROKER).stream())
                .filter(said -> last.of(DeployedOptions.BROKER).isPresent() || said.differsIn(option, Said.NOTHING))
                .findFirst();
        if (stored == given
                || earlier.filter(said -> said.has(option, OptionList.onOff(given)))
                        .isPresent()) {
            return stored;
        }
        boolean mayBeRenamed = unrecorded == Unrecorded.ANOTHER_APPLICATION && earlier.isEmpty();
        if (unrecorded == Unrecorded.THIS_APPLICATION || (mayBeRenamed && option.equals(DeclaredDdl.ENABLED))) {
            ScriptPosition at = Objects.requireNonNull(declared.brokerOptions().get(option));
            warnings.accept(doubt(at, "database", option));
            return stored;
        }
        return given;
    }

    private Optional<Said> lastCreation(ObjectKey key) {
        return others.stream()
                .flatMap(record -> record.of(key).stream())
                .filter(said -> said.has(VERB, "CREATE"))
                .findFirst();
    }

    /** What the application's code builds on follows the script, and so does a contract that a service gains. */
    private static Definition inDoubt(
            Definition stored, Definition given, DeclaredDdl.Mention mention, Consumer<Finding> warnings) {
        Map<String, String> options = DefinitionOptions.of(given);
        Definition mixed = DefinitionOptions.mixed(
                stored,
                given,
                option -> (option.equals(OptionNames.DEFINITION) && !(given instanceof Permission))
                        || (option.startsWith(OptionNames.CONTRACT) && options.containsKey(option)));
        List<String> left = DefinitionOptions.differing(mixed, given);
        if (!left.isEmpty()) {
            warnings.accept(doubt(mention.at(), mention.name().toString(), String.join(", ", left)));
        }
        return mixed;
    }

    private static Said said(ObjectKey key, DeclaredDdl declared) {
        Optional<Map<String, String>> values =
                declared.draft().catalog().find(key).map(DefinitionOptions::of);
        Map<String, String> options = new HashMap<>();
        options.put(VERB, values.isEmpty() ? "DROP" : declared.creates(key) ? "CREATE" : "ALTER");
        values.ifPresent(all -> declared.written(key)
                .forEach(name -> options.put(name, all.getOrDefault(name, DefinitionOptions.NONE))));
        return Said.of(options);
    }

    /** Such a permission is passed over, and must be taken once there is a queue of that name. */
    private static boolean isOnNoQueue(ObjectKey key, DeclaredDdl declared) {
        return declared.draft()
                .catalog()
                .find(key)
                .flatMap(References::host)
                .filter(on -> on.kind() == ObjectKind.QUEUE && !declared.draft().has(on.key()))
                .isPresent();
    }

    private static Finding doubt(ScriptPosition at, String object, String options) {
        return warning(
                at,
                "The " + object + " differs from the script in " + options + ", and stays so: the last deployment kept"
                        + " no record that tells an operator's change from the script's. For the script's, use 'parley apply'.");
    }

    private static Finding warning(ScriptPosition at, String message) {
        return Finding.of(Finding.Kind.WARNING, at, message);
    }
}
