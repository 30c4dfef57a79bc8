package io.parley.cli.output;

import io.parley.ResultTable;
import io.parley.engine.script.finding.Finding;
import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonGenerator;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Results and findings as JSON. */
public final class JsonOutput {
    private static final JsonProvider JSON = JsonProvider.provider();

    private JsonOutput() {}

    public static JsonObjectBuilder object() {
        return JSON.createObjectBuilder();
    }

    /** An array with an object for each row. */
    public static JsonArray rows(ResultTable table) {
        List<String> keys = keys(table.columns());
        JsonArrayBuilder rows = JSON.createArrayBuilder();
        for (List<@Nullable Object> row : table.rows()) {
            JsonObjectBuilder object = object();
            for (int i = 0; i < keys.size(); i++) {
                Object value = row.get(i);
                if (value == null) {
                    object.addNull(keys.get(i));
                } else if (value instanceof Number number) {
                    object.add(keys.get(i), new BigDecimal(number.toString()));
                } else if (value instanceof Boolean flag) {
                    object.add(keys.get(i), flag);
                } else {
                    object.add(keys.get(i), Cells.text(value));
                }
            }
            rows.add(object);
        }
        return rows.build();
    }

    public static JsonArray texts(List<String> texts) {
        return JSON.createArrayBuilder(texts).build();
    }

    /** Prints one object as a line, and builds none in memory: a script may have a million findings. */
    public static void printObject(PrintWriter out, Consumer<JsonGenerator> members) {
        JsonGenerator json = JSON.createGenerator(out).writeStartObject();
        members.accept(json);
        json.writeEnd().flush();
        out.println();
    }

    /** Writes an array of the findings of these kinds, each with its text under the key. */
    public static void writeFindings(
            JsonGenerator json, String name, List<Finding> findings, String key, Finding.Kind... kinds) {
        json.writeStartArray(name);
        for (Finding finding : findings) {
            if (List.of(kinds).contains(finding.kind())) {
                json.writeStartObject()
                        .write("file", finding.at().file())
                        .write("line", finding.at().line())
                        .write("column", finding.at().column())
                        .write(key, finding.message());
                if (finding.number() != 0) {
                    json.write("number", finding.number());
                }
                json.writeEnd();
            }
        }
        json.writeEnd();
    }

    /** A column with no name, or with that of an earlier one, gets its place in the row. */
    private static List<String> keys(List<String> columns) {
        Set<String> keys = new LinkedHashSet<>();
        for (String column : columns) {
            String key = column.isEmpty() ? "column" + (keys.size() + 1) : column;
            while (!keys.add(key)) {
                key += "_" + (keys.size() + 1);
            }
        }
        return List.copyOf(keys);
    }
}
