package io.parley.engine.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts near the end of a heap that leaves them less than a megabyte. */
class LongScriptTest {
    private static final long HEAP = 10 * 1024 * 1024;

    @ParameterizedTest
    @ValueSource(strings = {"INSERT t VALUES (1)\n", "GO\n", "PRINT 1\n", "CREATE QUEUE Q\n", ":list\n", ", (1)"})
    void aScriptThatWouldExhaustTheHeapIsRefusedWhole(String piece) {
        assertThat(read(script("short.sql", piece.repeat(100))).batches()).isNotEmpty();

        Script refused = read(script("long.sql", piece.repeat(20_000)));

        assertThat(refused.batches()).isEmpty();
        assertThat(refused.findings()).singleElement().asString().contains("does not fit in the heap of 10 MB", "-Xmx");
    }

    @Test
    void scriptsThatAreReadTogetherShareTheHeap() {
        String half = "INSERT t VALUES (1)\n".repeat(4000);
        assertThat(read(script("a.sql", half)).findings()).isEmpty();

        Script refused = read(script("a.sql", half), script("b.sql", half), script("c.sql", half));

        assertThat(refused.findings()).singleElement().asString().startsWith("b.sql:");
    }

    private static ScriptSource script(String name, String rest) {
        return ScriptSource.of(name, "INSERT t VALUES (0)\n" + rest);
    }

    private static Script read(ScriptSource... sources) {
        List<Script> scripts = ScriptReader.read(List.of(sources), List.of(), SqlcmdVariables.none(), HEAP);
        assertThat(scripts).hasSize(1);
        return scripts.get(0);
    }
}
