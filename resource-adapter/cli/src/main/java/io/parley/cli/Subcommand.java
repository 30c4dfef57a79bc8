package io.parley.cli;

import io.parley.ResultTable;
import io.parley.cli.access.BrokerDatabase;
import io.parley.cli.access.ConsoleClient;
import io.parley.cli.output.Format;
import io.parley.cli.output.Streams;
import io.parley.engine.store.schema.SchemaInstaller;
import io.parley.standalone.pool.JdbcTarget;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command has: the streams, the format and the way to the broker. It returns its exit code. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    final Parley parley() {
        return (Parley) Objects.requireNonNull(spec).root().userObject();
    }

    final Streams streams() {
        return parley().streams;
    }

    final Format format() {
        return parley().format;
    }

    final void print(ResultTable table) {
        format().write(table, streams().out());
        streams().flush();
    }

    final ParameterException wrongUsage(String message) {
        return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
    }

    /** The console that {@code --server} names; empty if the way in is the database. */
    final Optional<ConsoleClient> server() {
        return parley().database.console(streams(), this::wrongUsage);
    }

    /** The database that {@code --url} names, with the most that this command does to its schema. */
    final BrokerDatabase database(SchemaInstaller.Allowed allowed) {
        JdbcTarget target = parley().database
                .target(streams().environment())
                .orElseThrow(() -> wrongUsage(
                        "Name the broker's database with --url or PARLEY_URL, or its server with --server."));
        return new BrokerDatabase(target, parley().database.settings(streams().environment()), allowed);
    }
}
