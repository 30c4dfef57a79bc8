package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.script.source.ScriptSource;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @TempDir
    Path folder;

    @Test
    void aFolderIsReportedAsJson() throws IOException {
        Files.writeString(
                folder.resolve("10 service.SQL"),
                "USE Shop\nCREATE SERVICE S ON QUEUE Q\nCREATE SERVICE T ON QUEUE Elsewhere ([DEFAULT])");
        Files.writeString(
                folder.resolve("2 queue.sql"),
                "CREATE LOGIN L WITH PASSWORD = 'hush'\nCREATE QUEUE $(name) WITH ACTIVATION (PROCEDURE_NAME = Work)",
                StandardCharsets.UTF_16);
        Files.writeString(folder.resolve("notes.txt"), "CREATE QUEUE NotAScript");
        Invocation check = Invocation.of("check", folder, "--format", "json", "-v", "NAME=Q")
                .succeeded();
        JsonObject report = Json.createReader(new StringReader(check.out())).readObject();
        assertThat(report.getJsonArray("created").getValuesAs(JsonObject.class))
                .extracting(entry -> entry.getString("kind") + " " + entry.getString("name") + " "
                        + Path.of(entry.getString("file")).getFileName() + ":" + entry.getInt("line"))
                .containsExactly("QUEUE Q 2 queue.sql:2", "SERVICE S 10 service.SQL:2", "SERVICE T 10 service.SQL:3");
        assertThat(report.getJsonArray("skipped")).hasSize(2);
        assertThat(report.getJsonArray("todo").toString())
                .contains("[dbo].[Work] needs an MDB", "'S' accepts no contract");
        assertThat(check.err()).contains("10 service.SQL:3:1: warning:", "Elsewhere");
        assertThat(check.out() + check.err()).doesNotContain("hush");
    }

    @Test
    void aCodePageIsReadOnlyIfItIsNamed() throws IOException {
        Path script =
                Files.writeString(folder.resolve("a.sql"), "CREATE QUEUE [Заказы]", Charset.forName("windows-1251"));

        assertThat(Invocation.of("check", script).err()).contains("a.sql:1:15: ", "--encoding");
        assertThat(Invocation.of("check", script, "--encoding", "cp1251")
                        .succeeded()
                        .out())
                .contains("Заказы");
        assertThat(Invocation.of("check", script, "--encoding", "Russian").exit())
                .isEqualTo(2);
    }

    @Test
    void exitCodesTellFindingsFromWrongUsage() {
        Invocation broken = Invocation.of(Map.of(), "CREATE QUEUE Q\n  WITH STATSU = ON", "check", "-");
        assertThat(broken.exit()).isEqualTo(1);
        assertThat(broken.err()).startsWith("stdin:2:8: ").contains("did you mean STATUS?");
        assertThat(Invocation.of("check", folder.resolve("absent.sql")).exit()).isEqualTo(1);
        assertThat(Invocation.of("check", folder).err()).contains("no .sql files");
        assertThat(Stream.of(
                        Invocation.of(),
                        Invocation.of("check"),
                        Invocation.of("export"),
                        Invocation.of("schema"),
                        Invocation.of("check", "-", "--format", "xml")))
                .extracting(Invocation::exit)
                .containsOnly(2);
    }

    @Test
    void aScriptOverTheLimitIsRefusedUnread() throws IOException {
        try (var file = new RandomAccessFile(folder.resolve("huge.sql").toFile(), "rw")) {
            file.setLength(ScriptSource.MAX_SIZE + 1L);
        }
        assertThat(Invocation.of("check", folder).err()).contains("huge.sql:1:1: The script is over 64 MB");
    }
}
