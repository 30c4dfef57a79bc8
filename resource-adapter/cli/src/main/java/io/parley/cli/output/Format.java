package io.parley.cli.output;

import io.parley.ResultTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ways to write a result. */
public enum Format {
    TABLE,
    JSON,
    CSV;

    private static final Pattern FORMULA = Pattern.compile("\\s*+[=+@-]|[\\t\\r]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^$");

    public void write(ResultTable table, PrintWriter out) {
        switch (this) {
            case TABLE -> new TextTable(table).write(out, Integer.MAX_VALUE);
            case JSON -> out.println(JsonOutput.rows(table));
            case CSV -> {
                out.println(csv(table.columns()));
                table.rows().forEach(row -> out.println(csv(row)));
            }
        }
    }

    private static String csv(List<?> row) {
        return row.stream().map(Format::csvCell).collect(Collectors.joining(","));
    }

    /** An apostrophe keeps a spreadsheet from taking text for a formula. NULL is nothing, and empty text two quotes. */
    private static String csvCell(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text =
                (value instanceof String written && FORMULA.matcher(written).lookingAt() ? "'" : "")
                        + Cells.text(value);
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
