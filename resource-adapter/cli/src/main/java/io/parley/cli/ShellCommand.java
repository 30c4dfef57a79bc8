package io.parley.cli;

import io.parley.cli.access.BrokerDatabase;
import io.parley.cli.access.RemoteRunner;
import io.parley.cli.output.ScriptOutput;
import io.parley.cli.shell.Completion;
import io.parley.cli.shell.PipedPrompt;
import io.parley.cli.shell.Prompt;
import io.parley.cli.shell.RemoteSession;
import io.parley.cli.shell.Shell;
import io.parley.cli.shell.ShellSession;
import io.parley.cli.shell.TerminalPrompt;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.runner.session.Output;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "shell", description = "Executes statements as they are typed, at a semicolon or at GO.")
final class ShellCommand extends Subcommand {
    private static final Catalog NO_NAMES = Catalog.empty(new BrokerIdentity(Handles.FIRST, true, false));

    @Mixin
    private final ScriptOptions options = new ScriptOptions();

    @Override
    public Integer call() {
        return server().map(console -> converse(
                        () -> NO_NAMES,
                        output -> new RemoteSession(
                                new RemoteRunner(console, output), streams().terminal())))
                .orElseGet(this::converseInDatabase);
    }

    private int converseInDatabase() {
        try (BrokerDatabase database = database(Allowed.CREATE)) {
            return database.run(engine -> converse(
                    engine.store()::catalog,
                    output -> new ShellSession.Local(engine.admin().interpreter(output))));
        }
    }

    private int converse(Supplier<Catalog> names, Function<Output, ShellSession> sessions) {
        try (Prompt prompt = streams().terminal()
                ? TerminalPrompt.open(streams(), new Completion(names))
                : new PipedPrompt(streams(), options.encoding())) {
            ShellSession session = sessions.apply(new ScriptOutput(streams(), format(), prompt::width));
            boolean clean =
                    new Shell(prompt, session, options.variables(streams()), options.encoding(), streams()).run();
            // A person has seen each failure; a program needs to be told.
            return clean || streams().terminal() ? 0 : Parley.FAILED;
        }
    }
}
