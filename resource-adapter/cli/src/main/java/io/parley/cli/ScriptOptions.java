package io.parley.cli;

import io.parley.cli.output.Streams;
import io.parley.engine.script.source.SqlcmdVariables;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Option;

/** How scripts are read: their encoding, and the values of sqlcmd's {@code $(name)}. */
final class ScriptOptions {
    @Option(
            names = {"-v", "--variable"},
            paramLabel = "NAME=VALUE",
            description = "A value for $$(NAME); else the environment's.")
    private Map<String, String> given = new HashMap<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "That of scripts without a byte-order mark, such as windows-1252; else UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    Charset encoding() {
        return encoding;
    }

    SqlcmdVariables variables(Streams streams) {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(streams.environment());
        values.remove("PARLEY_PASSWORD");
        values.putAll(given);
        return new SqlcmdVariables(values::get);
    }
}
