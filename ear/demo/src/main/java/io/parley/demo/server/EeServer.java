package io.parley.demo.server;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** A Jakarta EE server on loopback, in which the shipped script has installed the adapter. */
public interface EeServer extends AutoCloseable {
    /** Returns when the server takes requests. It keeps its data and deployments from one start to the next. */
    void start() throws Exception;

    /** The process of the last start. */
    HostProcess running();

    /** Deploys a WAR under its own name, in the place of one that has it. Returns what the server said of that. */
    String deploy(Path war) throws Exception;

    void undeploy(Path war) throws Exception;

    /** Undeploys the adapter. */
    void removeAdapter() throws Exception;

    /** Adds a user of the console, with the role {@code parley-admin}. Returns the generated password. */
    String addOperator(String name) throws Exception;

    URI uri(String path);

    /** The variables that the scripts read, from the settings of {@code install.cli}. */
    static Map<String, String> variables(Map<String, String> database) {
        Map<String, String> variables = new HashMap<>();
        database.forEach((name, value) -> variables.put("PARLEY_" + name.toUpperCase(Locale.ROOT), value));
        return variables;
    }

    @Override
    void close() throws IOException;
}
