package io.parley.cli;

import io.parley.cli.access.BrokerDatabase;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import picocli.CommandLine.Command;

@Command(name = "export", description = "Prints the definitions as a script that apply reads.")
final class ExportCommand extends Subcommand {
    @Override
    public Integer call() {
        String script = server().map(console -> console.text("export")).orElseGet(this::fromDatabase);
        streams().out().print(script);
        streams().flush();
        return 0;
    }

    private String fromDatabase() {
        try (BrokerDatabase database = database(Allowed.VERIFY)) {
            return database.look(engine -> engine.admin().export());
        }
    }
}
