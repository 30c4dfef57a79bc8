package io.parley.cli.output;

import io.parley.ResultTable;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** A result in aligned columns, for people. Nothing is cut off. */
final class TextTable {
    private static final int WIDEST_PADDED = 100;
    private static final String GAP = "  ";

    private final ResultTable table;
    private final List<String> names;
    private final List<List<String>> rows;
    private final int[] widths;

    TextTable(ResultTable table) {
        this.table = table;
        this.names = table.columns().stream()
                .map(name -> name.isEmpty() ? "(no name)" : Cells.visible(name))
                .toList();
        this.rows = table.rows().stream()
                .map(row -> row.stream()
                        .map(value -> value == null ? "NULL" : Cells.visible(Cells.text(value)))
                        .toList())
                .toList();
        this.widths = IntStream.range(0, names.size())
                .map(i -> Stream.concat(Stream.of(names), rows.stream())
                        .mapToInt(row -> width(row.get(i)))
                        .max()
                        .orElse(0))
                .toArray();
    }

    /** @param room the terminal's width; rows that would not fit in it are written a column to a line */
    void write(PrintWriter out, int room) {
        if (!rows.isEmpty()
                && names.size() > 1
                && Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1) > room) {
            writeRecords(out);
        } else {
            out.println(line(names, i -> false));
            out.println(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining(GAP)));
            for (int row = 0; row < rows.size(); row++) {
                List<@Nullable Object> values = table.rows().get(row);
                out.println(line(rows.get(row), i -> values.get(i) instanceof Number));
            }
        }
        out.println("(" + rows.size() + (rows.size() == 1 ? " row)" : " rows)"));
    }

    private void writeRecords(PrintWriter out) {
        int widest = names.stream().mapToInt(TextTable::width).max().orElse(0);
        for (List<String> row : rows) {
            for (int i = 0; i < names.size(); i++) {
                out.println(names.get(i) + " ".repeat(widest - width(names.get(i))) + GAP + row.get(i));
            }
            out.println();
        }
    }

    private String line(List<String> cells, IntPredicate toTheRight) {
        var line = new StringJoiner(GAP);
        for (int i = 0; i < cells.size(); i++) {
            String padding = " ".repeat(widths[i] - width(cells.get(i)));
            line.add(
                    toTheRight.test(i)
                            ? padding + cells.get(i)
                            : cells.get(i) + (i == cells.size() - 1 ? "" : padding));
        }
        return line.toString();
    }

    private static int width(String text) {
        return text.length() > WIDEST_PADDED ? WIDEST_PADDED : Math.max(0, new AttributedString(text).columnLength());
    }
}
