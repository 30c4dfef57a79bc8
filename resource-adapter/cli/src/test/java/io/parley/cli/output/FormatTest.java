package io.parley.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.ResultTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class FormatTest {
    private static final ResultTable TABLE = new ResultTable(
            List.of("name", "", "name"),
            List.of(Arrays.asList("=SUM(A1)", -5L, new byte[] {10}), Arrays.asList("a,\"b\"\n\u001B[2J", null, "")));

    private static String written(Format format) {
        var text = new StringWriter();
        format.write(TABLE, new PrintWriter(text));
        return text.toString().replace(System.lineSeparator(), "\n");
    }

    @Test
    void csvKeepsFormulasAsTextAndNumbersAsNumbers() {
        assertThat(written(Format.CSV))
                .isEqualTo("name,\"\",name\n'=SUM(A1),-5,0x0A\n\"a,\"\"b\"\"\n\u001B[2J\",,\"\"\n");
    }

    @Test
    void jsonIsOneLineAndLosesNoColumn() {
        assertThat(written(Format.JSON).lines())
                .singleElement()
                .asString()
                .startsWith("[{\"name\":\"=SUM(A1)\",\"column2\":-5,\"name_3\":\"0x0A\"},");
    }

    @Test
    void aTableIsAlignedAndShowsControlCharacters() {
        assertThat(written(Format.TABLE).lines().map(String::stripTrailing))
                .containsExactly(
                        "name              (no name)  name",
                        "----------------  ---------  ----",
                        "=SUM(A1)                 -5  0x0A",
                        "a,\"b\"\\n\\u001B[2J  NULL",
                        "(2 rows)");
    }

    @Test
    void rowsTooWideForTheTerminalAreListedByColumn() {
        var text = new StringWriter();
        new TextTable(TABLE).write(new PrintWriter(text), 20);
        assertThat(text.toString().lines()).startsWith("name       =SUM(A1)", "(no name)  -5", "name       0x0A", "");
    }
}
