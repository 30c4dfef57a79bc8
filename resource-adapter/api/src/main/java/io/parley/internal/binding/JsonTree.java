package io.parley.internal.binding;

import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonException;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import jakarta.json.stream.JsonParserFactory;
import java.io.StringReader;
import java.util.HashSet;
import java.util.Map;
import java.util.NoSuchElementException;

/** Parses a JSON text that is one value, has no name twice in an object, and is not too deep for the stack. */
final class JsonTree {
    static final int MAX_DEPTH = 128;

    private static final JsonProvider JSON = JsonProvider.provider();
    private static final JsonParserFactory PARSERS = JSON.createParserFactory(Map.of());
    private static final JsonBuilderFactory BUILDERS = JSON.createBuilderFactory(Map.of());

    private JsonTree() {}

    static JsonValue parse(String text) {
        try (JsonParser parser = PARSERS.createParser(new StringReader(text))) {
            JsonValue value = value(parser, parser.next(), 1);
            if (parser.hasNext()) {
                throw new MisfitException("it", "goes on after its first value.");
            }
            return value;
        } catch (JsonException | NoSuchElementException | NumberFormatException | UnsupportedOperationException e) {
            throw new MisfitException("it", "cannot be parsed: " + e.getMessage(), e);
        }
    }

    static MisfitException tooDeep() {
        return new MisfitException("objects and arrays", "are nested more than " + MAX_DEPTH + " deep.");
    }

    private static JsonValue value(JsonParser parser, Event first, int depth) {
        if (first != Event.START_OBJECT && first != Event.START_ARRAY) {
            return parser.getValue();
        }
        if (depth > MAX_DEPTH) {
            throw tooDeep();
        }
        return first == Event.START_OBJECT ? object(parser, depth) : array(parser, depth);
    }

    private static JsonValue object(JsonParser parser, int depth) {
        JsonObjectBuilder object = BUILDERS.createObjectBuilder();
        var names = new HashSet<String>();
        while (parser.next() != Event.END_OBJECT) {
            String name = parser.getString();
            if (!names.add(name)) {
                throw new MisfitException(name, "is there twice.");
            }
            object.add(name, value(parser, parser.next(), depth + 1));
        }
        return object.build();
    }

    private static JsonValue array(JsonParser parser, int depth) {
        JsonArrayBuilder array = BUILDERS.createArrayBuilder();
        for (Event next = parser.next(); next != Event.END_ARRAY; next = parser.next()) {
            array.add(value(parser, next, depth + 1));
        }
        return array.build();
    }
}
