package io.parley.cli;

import io.parley.cli.output.Format;
import io.parley.engine.model.Headers;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Option;

/** A command that lists up to some number of things, and changes nothing. */
abstract class ListingCommand extends OperatorCommand {
    private static final int MOST = 10_000;
    private static final int BODY_IN_A_TABLE = 200;

    @Option(names = "--max", paramLabel = "N", description = "How many at most; else ${DEFAULT-VALUE}.")
    int max;

    ListingCommand(int max) {
        this.max = max;
    }

    @Override
    void check() {
        if (max < 1 || max > MOST) {
            throw wrongUsage("--max is " + max + "; give a number from 1 to " + MOST + ".");
        }
    }

    /** A table for people shows only the start of a body. */
    final String shown(String body) {
        return format() == Format.TABLE && body.length() > BODY_IN_A_TABLE
                ? body.substring(0, BODY_IN_A_TABLE) + "..."
                : body;
    }

    static String shown(Map<String, String> headers) {
        return Objects.requireNonNullElse(Headers.encode(headers), "");
    }

    @Override
    final boolean onlyLooks() {
        return true;
    }
}
