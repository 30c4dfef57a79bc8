package io.parley.cli;

import io.parley.cli.access.BrokerDatabase;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.store.SupportedDatabase;
import io.parley.engine.store.schema.DbaScript;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.standalone.pool.JdbcTarget;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "schema",
        description = "Prints the SQL that creates or migrates the broker's tables, with its grants; or runs it.")
final class SchemaCommand extends Subcommand {
    @Option(
            names = "--database",
            paramLabel = "KIND",
            description = "derby, postgresql, mariadb or mysql; else the kind that --url names.")
    private @Nullable SupportedDatabase product;

    @Option(names = "--from", paramLabel = "VERSION", description = "Print the migration of a schema of this version.")
    private int from;

    @Option(
            names = "--grant-to",
            paramLabel = "ROLE",
            description = "The role, or USER@HOST, of a broker that does not own its tables.")
    private @Nullable String role;

    @Option(names = "--migrate", description = "Connect by --url, and create or migrate the tables.")
    private boolean migrate;

    @Override
    public Integer call() {
        if (from < 0 || from > SchemaScripts.VERSION) {
            throw wrongUsage("--from is " + from + "; give a version from 1 to " + SchemaScripts.VERSION + ".");
        }
        EngineSettings settings = parley().database.settings(streams().environment());
        if (migrate && (from != 0 || product != null || !settings.migrate())) {
            throw wrongUsage("--migrate finds out what is needed; leave out --from, --database and --no-migrate.");
        }
        var script = new DbaScript(kind().dialect(), settings.schema());
        streams().out().print(migrate ? migrate(script) : script.text(from, role));
        streams().flush();
        return 0;
    }

    private String migrate(DbaScript script) {
        try (BrokerDatabase database = database(Allowed.MIGRATE)) {
            int found = database.install(role == null ? List.of() : script.grants(role));
            String outcome = found == 0
                    ? "has been created at"
                    : found < SchemaScripts.VERSION
                            ? "has been migrated from version " + found + " to"
                            : "was already at";
            return "Schema " + script.schema() + " " + outcome + " version " + SchemaScripts.VERSION + ".\n"
                    + (role == null ? script.grantsAsComment() : "");
        }
    }

    private SupportedDatabase kind() {
        return Optional.ofNullable(product)
                .or(() -> parley().database.target(streams().environment()).flatMap(JdbcTarget::database))
                .orElseThrow(() -> wrongUsage(
                        migrate
                                ? "Name the broker's database with --url or PARLEY_URL."
                                : "Say which SQL is wanted, with --database derby, postgresql, mariadb or mysql."));
    }
}
