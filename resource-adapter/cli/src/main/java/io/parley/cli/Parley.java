package io.parley.cli;

import io.parley.BrokerException;
import io.parley.cli.output.Format;
import io.parley.cli.output.Streams;
import io.parley.internal.ExactText;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command's name, and the options that all of its commands take. */
@Command(
        name = "parley",
        description = "Checks, applies and runs Service Broker scripts, and operates a Parley broker.",
        mixinStandardHelpOptions = true,
        versionProvider = Parley.Version.class,
        scope = ScopeType.INHERIT,
        usageHelpWidth = 100,
        subcommands = {
            CheckCommand.class,
            ApplyCommand.class,
            RunCommand.class,
            ShellCommand.class,
            ExportCommand.class,
            SchemaCommand.class,
            StatusCommand.class,
            PeekCommand.class,
            DiagnoseCommand.class,
            FailuresCommand.class,
            RemedyCommand.Retry.class,
            RemedyCommand.Discard.class,
            QueueCommand.Pause.class,
            QueueCommand.Resume.class,
            SearchCommand.class,
            DialogsCommand.class,
            EndCommand.class,
            RateCommand.class,
            ScheduleCommand.class,
            SubscriptionsCommand.class,
            TrendsCommand.class,
            FindCommand.class,
            RemovalCommand.Purge.class,
            RemovalCommand.Erase.class,
            AuditCommand.class
        })
final class Parley {
    static final int FAILED = 1;

    final Streams streams;

    @Option(names = "--format", scope = ScopeType.INHERIT, description = "table (the default), json or csv.")
    Format format = Format.TABLE;

    @Mixin
    final DatabaseOptions database = new DatabaseOptions();

    private Parley(Streams streams) {
        this.streams = streams;
    }

    /** Returns the exit code: 0 on success, 1 on a finding or a failed statement, 2 on wrong usage. */
    static int execute(Streams streams, String... arguments) {
        try {
            requireIntact(streams.environment(), arguments);
            return new CommandLine(new Parley(streams))
                    .setOut(streams.out())
                    .setErr(streams.err())
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .setExecutionExceptionHandler((failure, command, parsed) -> {
                        streams.report(failure);
                        return FAILED;
                    })
                    .execute(arguments);
        } catch (BrokerException | VirtualMachineError e) {
            streams.report(e);
            return FAILED;
        } finally {
            streams.out().flush();
            streams.err().flush();
        }
    }

    /** The variables of a script are checked where it uses them, since the environment holds much else. */
    private static void requireIntact(Map<String, String> environment, String... arguments) {
        for (int i = 0; i < arguments.length; i++) {
            ExactText.FROM_SYSTEM.require("Argument " + (i + 1), arguments[i]);
        }
        environment.forEach((name, value) -> {
            if (name.startsWith("PARLEY_")) {
                ExactText.FROM_SYSTEM.require(name, value);
            }
        });
    }

    /** Reads the version from the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "parley "
                        + Objects.requireNonNullElse(
                                Parley.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
