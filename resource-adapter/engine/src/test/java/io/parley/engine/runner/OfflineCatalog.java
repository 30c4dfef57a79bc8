package io.parley.engine.runner;

import io.parley.engine.catalog.ApplyScope;
import io.parley.engine.catalog.DeclaredDdl;
import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.catalog.ImmediateDdl;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.runner.apply.ApplyPlan;
import io.parley.engine.runner.apply.DdlCollector;
import io.parley.engine.runner.ddl.StatementContext;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.runner.query.Variables;
import io.parley.engine.script.Samples;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.Statement;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Scripts applied to a catalog that no database holds. */
final class OfflineCatalog {
    static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private OfflineCatalog() {}

    static List<Script> read(String... texts) {
        return ScriptReader.read(
                IntStream.range(0, texts.length)
                        .mapToObj(i -> ScriptSource.of((char) ('a' + i) + ".sql", texts[i]))
                        .toList(),
                SqlcmdVariables.none());
    }

    static ApplyPlan plan(Catalog stored, String... texts) {
        return plan(stored, read(texts), NOW);
    }

    static ApplyPlan plan(Catalog stored, List<Script> scripts, Instant now) {
        return ApplyPlan.of(stored, scripts, scripts, now, ApplyScope.EVERYTHING, () -> "");
    }

    static Catalog applied(String... texts) {
        return plan(Samples.fresh(), texts).result().storedAs(2);
    }

    /** Runs a script of nothing but DDL, a statement at a time. */
    static Catalog executed(Catalog start, String text) {
        Script script = Samples.read(text);
        ScriptException.throwIfAny(ScriptContents.findings(script));
        DraftCatalog draft = DraftCatalog.of(start);
        for (Statement statement : ScriptContents.statements(script)) {
            draft = ImmediateDdl.run(
                    draft,
                    (Ddl) statement.command(),
                    new StatementContext(script, statement.at(), NOW, false, evaluator(start), any -> {}));
        }
        return draft.catalog();
    }

    static Evaluator evaluator(Catalog catalog) {
        return new Evaluator(
                new DdlCollector(new DeclaredDdl(DraftCatalog.of(catalog)), DdlCollector.Guards.EVALUATE, NOW),
                new Variables());
    }

    static Set<Definition> definitions(Catalog catalog) {
        return Arrays.stream(ObjectKind.values())
                .flatMap(kind -> catalog.all(kind, Definition.class).stream())
                .collect(Collectors.toSet());
    }
}
