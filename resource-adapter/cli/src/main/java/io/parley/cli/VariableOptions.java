package io.parley.cli;

import io.parley.engine.script.source.SqlcmdVariables;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Option;

/** The values of sqlcmd's {@code $(name)}. */
final class VariableOptions {
    @Option(
            names = {"-v", "--variable"},
            paramLabel = "NAME=VALUE",
            description = "A value for $$(NAME); else the environment's.")
    private Map<String, String> given = new HashMap<>();

    SqlcmdVariables variables(Streams streams) {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(streams.environment());
        values.remove("PARLEY_PASSWORD");
        values.putAll(given);
        return new SqlcmdVariables(values::get);
    }
}
