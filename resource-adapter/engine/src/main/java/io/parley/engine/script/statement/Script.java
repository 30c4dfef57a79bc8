package io.parley.engine.script.statement;

import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.source.ScriptSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One script as it was read, with all that it includes.
 *
 * @param findings what reading found outside the statements; an error among them spoils the whole script
 * @param unfinished whether the text ends inside a string, a comment, a block or an IF
 */
public record Script(
        ScriptSource source,
        List<Batch> batches,
        List<Finding> findings,
        String checksum,
        boolean unfinished,
        Exit exit,
        NamedFiles namedFiles) {
    /** When its sqlcmd commands would have the session end. */
    public enum Exit {
        NEVER,
        /** By {@code :on error exit}, or because one of them is refused. */
        ON_ERROR,
        AT_ITS_END
    }

    /**
     * The statements up to a GO, and how often that runs them.
     *
     * @param closed whether it ends with GO, rather than with the text
     */
    public record Batch(List<Statement> statements, int repeat, boolean closed) {
        /** Every statement, those inside blocks and both branches of an IF included, in the order of the text. */
        public List<Statement> flattened() {
            List<Statement> all = new ArrayList<>();
            statements.forEach(statement -> statement.walk(all::add));
            return all;
        }
    }

    /** The files that a script can name. */
    public interface NamedFiles {
        Optional<ScriptSource> find(String path);
    }
}
