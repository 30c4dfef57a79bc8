package io.parley.engine.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.runner.apply.ScriptCheck;
import io.parley.engine.script.ScriptBundle;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a script's bytes become text. */
class ScriptEncodingsTest {
    private static final String PLAIN =
            "CREATE QUEUE [Café]\nGO\nCREATE SERVICE [//a:b/c.d] ON QUEUE [Café] ([DEFAULT])\n";

    @ParameterizedTest
    @CsvSource({
        "UTF-8, false, UTF-8",
        "UTF-8, true, windows-1252",
        "UTF-16LE, true, UTF-8",
        "UTF-16BE, true, UTF-16LE",
        "UTF-32LE, true, UTF-8",
        "UTF-16LE, false, UTF-16LE",
        "windows-1252, false, windows-1252",
        "IBM850, false, IBM850"
    })
    void theMarkDecidesAndThenTheStatedEncoding(Charset saved, boolean marked, Charset stated) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            ScriptCheck check = check((marked ? "\uFEFF" : "") + PLAIN.replace("\n", lineEnd), saved, stated);

            assertThat(created(check)).containsExactly("Café@1", "//a:b/c.d@3");
            assertThat(check.findings()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- café",
                "/* é\né */",
                "CREATE TABLE Café (été INT);",
                "DROP TABLE Café",
                "INSERT T VALUES (N'café')",
                "IF EXISTS (SELECT * FROM T WHERE a = 'é') DELETE T",
                "PRINT 'café'",
                "USE [Café]",
                ":setvar a b -- café",
                "CREATE PROCEDURE Café AS SELECT 'é'\nGO -- é"
            })
    void aByteThatIsNoTextIsHarmlessInWhatIsSkipped(String skipped) {
        ScriptCheck check = check(skipped + "\nCREATE QUEUE Q", ISO_8859_1, UTF_8);

        assertThat(created(check)).singleElement().asString().startsWith("Q@");
        assertThat(check.findings()).allMatch(finding -> finding.kind() == Finding.Kind.SKIPPED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE QUEUE Café",
                "CREATE QUEUE [Café]",
                "CREATE QUEUE été",
                "CREATE QUEUE é;",
                "CREATE\u00A0QUEUE Q",
                "\u00A0 CREATE QUEUE Q",
                "PRINT 1 \u0096 CREATE QUEUE Q",
                "CREATE ROUTE R WITH ADDRESS = \u0091LOCAL\u0092",
                "CREATE ROUTE R WITH SERVICE_NAME = 'é', ADDRESS = 'LOCAL'",
                "DECLARE @schema XML = N'<é/>'",
                "IF OBJECT_ID('é') IS NULL DROP QUEUE Q",
                ":setvar name \"é\"",
                "GO\u00A0",
                "é"
            })
    void anywhereElseItIsAnErrorWithItsPlaceAndTheOption(String statement) {
        int column = statement.replaceFirst("[^ -~].*", "").length() + 1;

        assertThat(errors(check("CREATE QUEUE First\n" + statement, ISO_8859_1, UTF_8)))
                .singleElement()
                .asString()
                .startsWith("a.sql:2:" + column + ": The bytes here are not UTF-8")
                .contains("--encoding");
    }

    @Test
    void utf16WithoutAMarkIsNotGuessed() {
        assertThat(errors(check("-- first\n" + PLAIN, UTF_16LE, UTF_8)))
                .singleElement()
                .asString()
                .contains("--encoding UTF-16LE");
    }

    @Test
    void everyCharacterThatIsTextIsKept() {
        // The second half of U+1F400 is the character that stands for bytes which do not decode.
        String name = "\uD83D\uDC00\uFFFD";

        assertThat(created(check("CREATE QUEUE [" + name + "]", UTF_8, UTF_8))).containsExactly(name + "@1");
    }

    @Test
    void aTokenIsReadWholeWhereverItLiesInTheFile() {
        for (int padding = 980; padding < 1030; padding++) {
            String script = " ".repeat(padding) + "CREATE QUEUE [é]]]\r\nGO 1\r\n/**/CREATE QUEUE B";

            assertThat(created(check(script, UTF_8, UTF_8))).containsExactly("é]@1", "B@3");
        }
    }

    @Test
    void anIncludedFileHasTheStatedEncodingAlsoOnAServer(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("part.sql"), "CREATE QUEUE Café", ISO_8859_1);
        Path main = Files.writeString(folder.resolve("main.sql"), "\uFEFF:r part.sql", UTF_16LE);
        List<ScriptSource> sources = List.of(ScriptSource.read(main).withEncoding(ISO_8859_1));

        assertThat(created(ScriptCheck.of(ScriptReader.read(sources, SqlcmdVariables.none()))))
                .containsExactly("Café@1");
        assertThat(created(ScriptCheck.of(
                        ScriptBundle.pack(sources, SqlcmdVariables.none()).read())))
                .containsExactly("Café@1");
    }

    @Test
    void aValueFromAFileOfWindowsLosesItsCarriageReturn() {
        var source = ScriptSource.of("a.sql", "CREATE QUEUE [$(App)Queue]");

        assertThat(created(ScriptCheck.of(ScriptReader.read(List.of(source), new SqlcmdVariables(name -> "Shop\r")))))
                .containsExactly("ShopQueue@1");
    }

    private static ScriptCheck check(String text, Charset saved, Charset stated) {
        var source = ScriptSource.of("a.sql", text.getBytes(saved)).withEncoding(stated);
        return ScriptCheck.of(List.of(ScriptReader.read(source, SqlcmdVariables.none())));
    }

    private static List<String> created(ScriptCheck check) {
        assertThat(errors(check)).isEmpty();
        return check.created().stream()
                .map(each -> each.name().name() + "@" + each.at().line())
                .toList();
    }

    private static List<String> errors(ScriptCheck check) {
        return check.findings().stream()
                .filter(Finding::isError)
                .map(Finding::toString)
                .toList();
    }
}
