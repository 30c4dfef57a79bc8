package io.parley.engine.compatibility;

import io.parley.engine.testing.DatabaseKind;
import jakarta.json.Json;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A fixture's values: null, the database's own text, or bytes as {@code {"hex": …}} or {@code {"gzip": …}}. */
final class FixtureValues {
    private static final Set<Integer> BINARY = Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);
    private static final int LONGEST_HEX = 256;

    private FixtureValues() {}

    static JsonValue read(ResultSet row, int column) throws IOException, SQLException {
        if (!BINARY.contains(row.getMetaData().getColumnType(column))) {
            String text = row.getString(column);
            return text == null ? JsonValue.NULL : Json.createValue(text);
        }
        byte[] bytes = row.getBytes(column);
        if (bytes == null) {
            return JsonValue.NULL;
        }
        if (bytes.length <= LONGEST_HEX) {
            return tagged("hex", HexFormat.of().formatHex(bytes));
        }
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return tagged("gzip", Base64.getEncoder().encodeToString(packed.toByteArray()));
    }

    static void bind(DatabaseKind kind, PreparedStatement statement, JsonArray row) throws IOException, SQLException {
        for (int column = 1; column <= row.size(); column++) {
            JsonValue cell = row.get(column - 1);
            String text = cell instanceof JsonString string ? string.getString() : null;
            if (cell instanceof JsonObject bytes) {
                statement.setBytes(column, bytes(bytes));
            } else if (kind == DatabaseKind.POSTGRESQL) {
                statement.setObject(column, text, Types.OTHER);
            } else if (text == null) {
                statement.setNull(
                        column,
                        kind.isMysql()
                                ? Types.NULL
                                : statement.getParameterMetaData().getParameterType(column));
            } else {
                statement.setString(column, text);
            }
        }
    }

    private static JsonValue tagged(String form, String text) {
        return Json.createObjectBuilder().add(form, text).build();
    }

    private static byte[] bytes(JsonObject cell) throws IOException {
        if (cell.containsKey("hex")) {
            return HexFormat.of().parseHex(cell.getString("hex"));
        }
        byte[] packed = Base64.getDecoder().decode(cell.getString("gzip"));
        try (var in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return in.readAllBytes();
        }
    }
}
