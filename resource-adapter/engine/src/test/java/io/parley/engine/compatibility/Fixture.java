package io.parley.engine.compatibility;

import io.parley.engine.store.schema.SchemaInstaller;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import jakarta.json.Json;
import jakarta.json.JsonArray;
import jakarta.json.JsonReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/**
 * A database as a release left it, in text that needs nothing of today's schema scripts.
 *
 * <p>Each statement is followed by a line with only a semicolon. Those before {@link #CONTENT} make the schema. In those
 * after it, each line but the first is a row of parameters, as a JSON array.
 */
public record Fixture(DatabaseKind kind, List<String> schema, List<String> content) {
    private static final String HEAD = "-- Written by FixtureWriter. Do not edit.\n";
    private static final String CONTENT = "-- The content\n";
    private static final String END = "\n;\n";

    /** A new database with the tables of a version, as a DBA would have made them. */
    public static TestDatabase emptyTables(DatabaseKind kind, int version) {
        TestDatabase database = kind.newDatabase();
        try {
            read(kind, version).schema.forEach(database::execute);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return database;
    }

    static Fixture read(DatabaseKind kind, int version) throws IOException {
        String[] parts = Files.readString(file(kind, version))
                .replace("\r\n", "\n")
                .substring(HEAD.length())
                .split(END + CONTENT, 2);
        return new Fixture(kind, List.of(parts[0].split(END)), List.of(parts[1].split(END)));
    }

    void write(int version) throws IOException {
        Files.createDirectories(file(kind, version).getParent());
        Files.writeString(
                file(kind, version), HEAD + String.join(END, schema) + END + CONTENT + String.join(END, content) + END);
    }

    /** A new database with a version's tables and their content. */
    static TestDatabase restored(DatabaseKind kind, int version) throws IOException, SQLException {
        TestDatabase database = kind.newDatabase();
        read(kind, version).restore(database);
        return database;
    }

    /** Today's scripts for a schema of that version. */
    public static SchemaScripts scripts(DatabaseKind kind, int from) {
        return new SchemaScripts(kind.dialect(), "parley", from);
    }

    /** Brings the schema up to date without starting a broker, and returns the version that it was at. */
    static int install(TestDatabase database) throws SQLException {
        try (Connection connection = database.connect()) {
            return new SchemaInstaller(connection, "parley").install(SchemaInstaller.Allowed.MIGRATE, List.of());
        }
    }

    private void restore(TestDatabase database) throws IOException, SQLException {
        schema.forEach(database::execute);
        try (Connection connection = database.connect()) {
            for (String entry : content) {
                List<String> lines = entry.lines().toList();
                try (PreparedStatement statement = connection.prepareStatement(kind.sql(lines.get(0)))) {
                    if (lines.size() == 1) {
                        statement.execute();
                    }
                    for (String row : lines.subList(1, lines.size())) {
                        FixtureValues.bind(kind, statement, parse(row));
                        statement.execute();
                    }
                }
            }
        }
    }

    private static JsonArray parse(String row) {
        try (JsonReader reader = Json.createReader(new StringReader(row))) {
            return reader.readArray();
        }
    }

    private static Path file(DatabaseKind kind, int version) {
        String name = "v" + version + "-" + kind.name().toLowerCase(Locale.ROOT) + ".txt";
        return Path.of(System.getProperty("basedir", ""), "../engine/src/test/fixtures", name);
    }
}
