package io.parley.engine.runner.session;

import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.runner.ddl.ForeignObjects;
import io.parley.engine.runner.ddl.StatementContext;
import io.parley.engine.runner.ddl.UsedDatabases;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.CertificateBackups;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs the DDL of a session. */
final class DdlStatements {
    /** What the two databases of a dialog both define, or may. None of these holds messages. */
    private static final Set<ObjectKind> SHARED_BETWEEN_SESSIONS = Set.of(
            ObjectKind.MESSAGE_TYPE,
            ObjectKind.CONTRACT,
            ObjectKind.XML_SCHEMA_COLLECTION,
            ObjectKind.ROUTE,
            ObjectKind.USER,
            ObjectKind.CERTIFICATE);

    private final LiveQueryContext context;
    private final UsedDatabases databases;
    private final Evaluator evaluator;
    private final Output output;
    private final ForeignObjects foreign = new ForeignObjects();
    private final CertificateBackups backups = new CertificateBackups();
    private final Map<ObjectKey, Set<String>> createdIn = new HashMap<>();

    DdlStatements(LiveQueryContext context, UsedDatabases databases, Evaluator evaluator, Output output) {
        this.context = context;
        this.databases = databases;
        this.evaluator = evaluator;
        this.output = output;
    }

    /** Notes what a script will do later, and its earlier statements depend on. */
    void expect(Script script) {
        databases.expect(script);
        foreign.expect(script);
        backups.expect(script);
    }

    void run(Script script, ScriptPosition at, Ddl ddl) {
        var around = new StatementContext(
                script, at, context.now(), false, evaluator, output::notice, backups, new ArrayList<>());
        Optional<String> whyPassedOver = foreign.whyPassedOver(ddl, around, context::definitions);
        if (whyPassedOver.isPresent()) {
            output.notice(Finding.of(Finding.Kind.SKIPPED, at, whyPassedOver.get()));
        } else if (ddl instanceof Ddl.Create create) {
            create(create, around);
        } else if (!(ddl instanceof Ddl.SetBroker set) || databases.concernsBroker(set, this::isHarmful, around)) {
            context.define(ddl, around);
        }
    }

    private void create(Ddl.Create create, Ddl.Context around) {
        ObjectKey key = create.name().key();
        Set<String> createdUnder = createdIn.computeIfAbsent(key, any -> new HashSet<>());
        // The broker does not store which USE an earlier session created an object under.
        boolean mayBeShared = createdUnder.isEmpty()
                ? !databases.current().isEmpty() && SHARED_BETWEEN_SESSIONS.contains(key.kind())
                : !createdUnder.contains(databases.current());
        if (mayBeShared
                && context.definitions()
                        .catalog()
                        .find(key)
                        .filter(existing ->
                                isAlike(existing, create.definition().apply(around)))
                        .isPresent()) {
            around.warn("The " + create.name() + " already exists with this definition; all databases share it.");
            context.performKeySteps(around);
        } else {
            context.define(create, around);
        }
        createdUnder.add(databases.current());
    }

    /** A certificate that was issued here is the same as its backup. */
    private static boolean isAlike(Definition existing, Definition wanted) {
        return existing.equals(wanted)
                || (existing instanceof Certificate issued
                        && issued.encoded() != null
                        && wanted.equals(new Certificate(
                                issued.name(), issued.owner(), null, issued.encoded(), issued.activeForBeginDialog())));
    }

    /** On a copy, ENABLE_BROKER is the operator's word that it may do the original's work. */
    private boolean isHarmful(Ddl.BrokerOption option) {
        return option == Ddl.BrokerOption.ENABLE_BROKER
                ? context.dialogs().copyDetector().hold().isPresent()
                : option.endsDialogs();
    }
}
