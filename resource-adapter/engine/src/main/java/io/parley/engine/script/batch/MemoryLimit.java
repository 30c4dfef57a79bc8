package io.parley.engine.script.batch;

import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.token.Lexeme;
import java.util.List;

/**
 * Adds up the memory that scripts will need while they are read, and refuses them before the heap is exhausted. The
 * sizes are in bytes. They are measured, and include what {@code check} and {@code apply} later make of a statement.
 */
public final class MemoryLimit {
    private static final int STATEMENT = 104;
    private static final int BATCH = 52;
    private static final int FINDING = 200;
    private static final int DEFINITION = 2000;
    private static final int KEPT_TOKEN = 80;
    private static final int TOKEN_BEING_PARSED = 500;
    private static final long MEGABYTE = 1024 * 1024;

    private final long heap;
    private long left;

    /** An eighth of the heap and 8 MB are left to the rest of the program. */
    public MemoryLimit(long heap) {
        this.heap = heap;
        this.left = heap - heap / 8 - 8 * MEGABYTE;
    }

    public boolean isExceeded() {
        return left < 0;
    }

    public void addText(int bytes, ScriptPosition at) {
        add(bytes, at);
    }

    public void addFinding(ScriptPosition at) {
        add(FINDING, at);
    }

    void addBatch(ScriptPosition at) {
        add(BATCH, at);
    }

    void addStatement(ScriptPosition at) {
        add(STATEMENT, at);
    }

    /** A skipped statement keeps only the names of its variables. */
    void addContent(Command command, List<Lexeme> tokens) {
        long bytes = command instanceof Command.Foreign foreign
                ? 2L * KEPT_TOKEN * foreign.variables().size()
                : tokens.stream()
                        .mapToLong(token -> KEPT_TOKEN + token.getText().length())
                        .sum();
        add(command instanceof Ddl ? DEFINITION + bytes : bytes, tokens.get(0).at);
    }

    /** All tokens of a statement are held until it has been parsed. */
    void requireRoomFor(List<Lexeme> unparsed) {
        long bytes = (long) TOKEN_BEING_PARSED * unparsed.size();
        if (bytes > left) {
            add(bytes, unparsed.get(0).at);
        }
    }

    private void add(long bytes, ScriptPosition at) {
        left -= bytes;
        if (isExceeded()) {
            throw new ScriptException(
                    at,
                    0,
                    "From this statement on, the script does not fit in the heap of " + heap / MEGABYTE
                            + " MB; start java with a larger -Xmx, or split the script and use one part at a time.");
        }
    }
}
