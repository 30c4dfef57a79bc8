package io.parley.engine.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptBundleTest {
    @TempDir
    Path folder;

    @Test
    void aBundleHoldsTheFilesAndVariablesThatItsScriptsUseAndNoOthers() throws IOException {
        write("only-sets.sql", ":setvar own Inner");
        write("peer.cer", "certificate");
        write("backup.cer", "older backup");
        write("unused.sql", "CREATE QUEUE Unused");
        Path main = write("main.sql", """
                :r only-sets.sql
                CREATE QUEUE $(own); CREATE QUEUE $(outer);
                CREATE CERTIFICATE Peer FROM FILE = 'C:\\keys\\peer.cer';
                BACKUP CERTIFICATE Peer TO FILE = 'backup.cer';""");
        var variables = new SqlcmdVariables(Map.of("outer", "Outer", "SECRET", "s")::get);

        ScriptBundle bundle = ScriptBundle.pack(List.of(ScriptSource.read(main)), variables);

        assertThat(bundle.variables()).isEqualTo(Map.of("outer", "Outer"));
        assertThat(bundle.files())
                .extracting(part -> Path.of(part.name()).getFileName().toString())
                .containsExactlyInAnyOrder("only-sets.sql", "peer.cer");
        assertThat(variables.get("own")).isNull();

        Script script = bundle.read().get(0);
        assertThat(script.findings()).isEmpty();
        assertThat(script.checksum())
                .isEqualTo(ScriptReader.read(ScriptSource.read(main), variables).checksum());
        assertThat(script.namedFiles().find("peer.cer").orElseThrow().content())
                .asString()
                .isEqualTo("certificate");
        assertThat(script.namedFiles().find("unused.sql")).isEmpty();
        assertThat(script.namedFiles().find(folder.resolve("unused.sql").toString()))
                .isEmpty();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
