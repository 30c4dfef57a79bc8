package io.parley.cli.output;

import io.parley.BrokerException;
import io.parley.engine.script.finding.ScriptException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * What the command has of its process.
 *
 * @param terminal whether a person is typing and reading
 */
public record Streams(
        InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment, boolean terminal) {
    /** Writes a line to standard error, behind all that has gone to standard output. */
    public void report(Object line) {
        out.flush();
        err.println(Cells.visible(line.toString()));
        err.flush();
    }

    /** Says what went wrong, with no stack trace. */
    public void report(Throwable failure) {
        if (failure instanceof ScriptException script) {
            script.errors().forEach(this::report);
        } else if (failure instanceof OutOfMemoryError) {
            report("parley: There is not enough memory; start java with a larger -Xmx.");
        } else {
            report("parley: "
                    + (failure instanceof BrokerException ? failure.getMessage() : "An internal error: " + failure));
        }
    }

    /** Sends what has been written on its way, and throws if it could not be. */
    public void flush() {
        if (out.checkError()) {
            throw new BrokerException("Standard output could not be written.");
        }
    }
}
