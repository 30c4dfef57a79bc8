package io.parley.cli;

import io.parley.BrokerException;
import io.parley.ResultTable;
import io.parley.cli.access.BrokerDatabase;
import io.parley.cli.access.ConsoleClient;
import io.parley.cli.output.Cells;
import io.parley.cli.output.JsonOutput;
import io.parley.engine.Engine;
import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description =
                "Brings the definitions to what the scripts end with, in one transaction, changing only the difference.")
final class ApplyCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Scripts, or folders of .sql files.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--dry-run", description = "Show the changes, and make none.")
    private boolean dryRun;

    @Option(names = "--force", description = "Make changes that destroy messages or break open dialogs.")
    private boolean force;

    @Mixin
    private final ScriptOptions options = new ScriptOptions();

    @Override
    public Integer call() {
        Scripts.Mode mode = dryRun ? Scripts.Mode.DRY_RUN : force ? Scripts.Mode.FORCE : Scripts.Mode.SAFE;
        Scripts.Applied applied = apply(ScriptFiles.readAll(paths, options.encoding(), streams()), mode);
        applied.findings().forEach(streams()::report);
        show(applied);
        if (!force && !applied.losses().isEmpty()) {
            throw new BrokerException(Scripts.refusal(applied.losses()));
        }
        applied.losses().forEach(loss -> streams().report("parley: " + (dryRun ? "" : "Forced: ") + loss));
        return 0;
    }

    private Scripts.Applied apply(List<ScriptSource> sources, Scripts.Mode mode) {
        SqlcmdVariables values = options.variables(streams());
        Optional<ConsoleClient> console = server();
        if (console.isPresent()) {
            Transcript transcript =
                    console.get().post("apply?mode=" + mode, ScriptBundle.pack(sources, values), Transcript.class);
            ScriptException.throwIfAny(transcript.errors());
            return Objects.requireNonNull(transcript.applied());
        }
        List<Script> scripts = ScriptReader.read(sources, values);
        Function<Engine, Scripts.Applied> work = engine -> engine.admin().apply(scripts, mode);
        try (BrokerDatabase database = database(dryRun ? Allowed.VERIFY : Allowed.CREATE)) {
            if (!dryRun) {
                return database.define(work);
            }
            return database.holdsBroker() ? database.look(work) : Scripts.onNewBroker(scripts, database.name());
        }
    }

    private void show(Scripts.Applied applied) {
        var changes = new ResultTable(
                List.of("action", "kind", "name"),
                applied.changes().stream()
                        .map(change -> Arrays.<@Nullable Object>asList(change.action(), change.kind(), change.name()))
                        .toList());
        PrintWriter out = streams().out();
        switch (format()) {
            case CSV -> print(changes);
            case JSON ->
                JsonOutput.printObject(out, json -> {
                    json.write("changes", JsonOutput.rows(changes)).write("losses", JsonOutput.texts(applied.losses()));
                    JsonOutput.writeFindings(
                            json, "skipped", applied.findings(), "reason", Finding.Kind.SKIPPED, Finding.Kind.LEFT_OUT);
                });
            case TABLE -> {
                applied.changes().forEach(change -> out.println(Cells.visible(change.toString())));
                int count = applied.changes().size();
                out.println(
                        count == 0
                                ? "No changes."
                                : count
                                        + (count == 1 ? " change " : " changes ")
                                        + (dryRun ? "would be made." : "made."));
            }
        }
    }
}
