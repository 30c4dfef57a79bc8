package io.parley.cli;

import io.parley.cli.access.BrokerDatabase;
import io.parley.cli.access.ConsoleClient;
import io.parley.cli.access.RemoteRunner;
import io.parley.cli.output.ScriptOutput;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description =
                "Executes a script's statements in order. The first failure stops it, and rolls back its open transaction.")
final class RunCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The scripts, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private final ScriptOptions options = new ScriptOptions();

    @Override
    public Integer call() {
        List<ScriptSource> sources = ScriptFiles.readAll(files, options.encoding(), streams());
        SqlcmdVariables values = options.variables(streams());
        var output = new ScriptOutput(streams(), format(), () -> Integer.MAX_VALUE);
        Optional<ConsoleClient> console = server();
        if (console.isPresent()) {
            new RemoteRunner(console.get(), output).run(ScriptBundle.pack(sources, values));
            return 0;
        }
        List<Script> scripts = ScriptReader.read(sources, values);
        scripts.forEach(script -> ScriptException.throwIfAny(script.findings()));
        try (BrokerDatabase database = database(Allowed.CREATE)) {
            return database.run(engine -> {
                engine.admin().interpreter(output).run(scripts);
                return 0;
            });
        }
    }
}
