package io.parley.cli;

import io.parley.BrokerConnection;
import io.parley.cli.access.BrokerDatabase;
import io.parley.cli.access.ConsoleOperations;
import io.parley.cli.access.DirectOperations;
import io.parley.cli.access.Operations;
import io.parley.cli.output.Cells;
import io.parley.cli.output.Format;
import io.parley.cli.output.ResultBuilder;
import io.parley.engine.Engine;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import java.util.List;
import java.util.function.Function;

/** A command that works on {@link Operations}. */
abstract class OperatorCommand extends Subcommand {
    /** Returns the exit code. */
    abstract int run(Operations broker);

    abstract boolean onlyLooks();

    /** Refuses wrong usage before the broker is reached. */
    void check() {}

    @Override
    public final Integer call() {
        check();
        return server().map(console -> run(new ConsoleOperations(console))).orElseGet(this::runInDatabase);
    }

    private int runInDatabase() {
        Function<Engine, Integer> work = engine -> {
            try (BrokerConnection connection = engine.createConnection()) {
                return run(new DirectOperations(engine, connection));
            }
        };
        try (BrokerDatabase database = database(Allowed.VERIFY)) {
            return onlyLooks() ? database.look(work) : database.operate(work);
        }
    }

    /** Says what was done: in a sentence to a person, and as a row to a program. */
    final int done(String sentence, String column, Object value) {
        if (format() == Format.TABLE) {
            say(sentence);
        } else {
            print(new ResultBuilder<>(List.of(value)).column(column, row -> row).build());
        }
        return 0;
    }

    final void say(String line) {
        streams().out().println(Cells.visible(line));
        streams().flush();
    }
}
