package io.parley.connector.server;

import io.parley.engine.script.source.ScriptSource;
import java.util.List;

/**
 * What a whole deployment has in its META-INF folders.
 *
 * @param scripts in the order of applying, with the certificates that they name
 * @param settings each {@code parley.properties}
 */
public record ApplicationFiles(String name, List<ScriptSource> scripts, List<ScriptSource> settings) {
    public static final String SETTINGS = "parley.properties";
}
