package io.parley.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.Service;
import io.parley.engine.script.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jline.terminal.Size;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TerminalPromptTest {
    private static final Catalog CATALOG = Samples.fresh()
            .with(Queue.named(QueueName.of("OrderQueue")))
            .with(new Service("//shop/Orders", null, QueueName.of("OrderQueue"), Set.of()));

    @TempDir
    Path home;

    private List<String> typing(String keys) throws IOException {
        var terminal = new DumbTerminal(
                "test",
                "ansi",
                new ByteArrayInputStream(keys.getBytes(StandardCharsets.UTF_8)),
                OutputStream.nullOutputStream(),
                StandardCharsets.UTF_8);
        terminal.setSize(new Size(120, 40));
        try (var prompt = new TerminalPrompt(terminal, new Completion(() -> CATALOG), home.resolve("history"))) {
            return keys.chars()
                    .filter(key -> key == '\n')
                    .mapToObj(line -> prompt.readLine("> ").strip())
                    .toList();
        }
    }

    @Test
    void tabCompletesKeywordsAndNames() throws IOException {
        assertThat(typing("recei\t* FROM orderq\t\nFROM SERVICE [//sh\tTO SERVICE '//sh\t\nsys.transm\t\n"))
                .containsExactly(
                        "RECEIVE * FROM OrderQueue",
                        "FROM SERVICE [//shop/Orders] TO SERVICE '//shop/Orders'",
                        "sys.transmission_queue");
    }

    @Test
    void historyOutlivesTheSessionButHoldsNoPassword() throws IOException {
        typing("PRINT 1;\nCREATE LOGIN L WITH PASSWORD = 'hush';\n");
        assertThat(home.resolve("history")).content().doesNotContain("hush");
        assertThat(typing("\u0010\n")).containsExactly("PRINT 1;");
    }
}
