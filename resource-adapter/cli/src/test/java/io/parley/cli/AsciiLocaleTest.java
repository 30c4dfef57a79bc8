package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.Fork;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The command under the locale of cron and of bare containers, where the JVM can read only ASCII. */
@EnabledOnOs(OS.LINUX)
class AsciiLocaleTest {
    /** Málaga in UTF-8, as a shell makes it whatever the locale of these tests is. */
    private static final String TOWN = "$(printf 'M\\303\\241laga')";

    @TempDir
    Path folder;

    @BeforeEach
    void writeScript() throws Exception {
        Files.writeString(folder.resolve("post.sql"), "CREATE QUEUE [$(Town)Post];");
    }

    @Test
    void whatTheLocaleCannotReadIsRefused() throws Exception {
        assertThat(apply(1, "LC_ALL=C \"$@\" -v Town=" + TOWN)).contains("Argument 6 has U+FFFD", "locale");
        assertThat(apply(1, "LC_ALL=C Town=" + TOWN + " \"$@\"")).contains("The value of $(Town) has U+FFFD", "locale");
        assertThat(apply(1, "LC_ALL=C PARLEY_PASSWORD=" + TOWN + " \"$@\" -v Town=York"))
                .contains("PARLEY_PASSWORD has U+FFFD")
                .doesNotContain("laga");
    }

    @Test
    void aVariableThatIsNotUsedDoesNotMatter() throws Exception {
        assertThat(apply(0, "LC_ALL=C Other=" + TOWN + " \"$@\" -v Town=York")).contains("YorkPost");
    }

    @Test
    void theRemedyKeepsTheText() throws Exception {
        assertThat(apply(0, "LC_ALL=C.UTF-8 \"$@\" -v Town=" + TOWN)).contains("MálagaPost");
    }

    private String apply(int status, String shellLine) throws Exception {
        return Fork.runUnder(
                List.of("sh", "-c", shellLine, "sh"),
                folder,
                status,
                "-XX:TieredStopAtLevel=1",
                Main.class,
                "apply",
                "post.sql",
                "--url",
                "jdbc:derby:memory:post;create=true");
    }
}
