package io.parley.console.text;

import io.parley.Body;
import io.parley.engine.admin.browse.BodyText;
import jakarta.json.Json;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParsingException;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The start of a body, laid out for reading.
 *
 * @param offered the forms that suit it, the best first
 * @param cut whether the body goes on after what is shown
 * @param latin1 whether its encoding is a guess
 */
public record Preview(Form form, List<Form> offered, List<Token> tokens, boolean cut, boolean latin1) {
    private static final int MOST_CHARACTERS = 64 * 1024;
    private static final int MOST_BYTES = 8 * 1024;
    private static final int LONGEST_JSON_WORD = "\\u0000".length();
    private static final Pattern XML_START = Pattern.compile("\\s*+<[\\p{L}_/?!]");
    private static final Pattern JSON_START = Pattern.compile("\\s*+[\\[{]");

    /** A way to show a body. */
    public enum Form {
        XML,
        JSON,
        FIX,
        TEXT,
        HEX;

        /** As its tab has it. */
        public String title() {
            return this == TEXT || this == HEX ? Formats.words(this) : name();
        }
    }

    /** In the form that is wanted if that suits the body, and otherwise in the best one. */
    public static Preview of(Body body, @Nullable Form wanted) {
        Optional<BodyText> start = BodyText.of(body, MOST_CHARACTERS + 1);
        String text = start.map(BodyText::text).orElse("");
        List<Form> offered = start.isPresent() ? formsOf(text) : List.of(Form.HEX);
        Form form = wanted != null && offered.contains(wanted) ? wanted : offered.get(0);
        String shown = Formats.cut(text, MOST_CHARACTERS);
        List<Token> tokens = switch (form) {
            case XML -> Layouts.xml(shown);
            case JSON -> Layouts.json(shown);
            case FIX -> Layouts.fix(shown);
            case TEXT -> List.of(Token.plain(shown));
            case HEX -> Layouts.hex(BodyText.bytes(body, MOST_BYTES));
        };
        return form == Form.HEX
                ? new Preview(form, offered, tokens, body.length() > MOST_BYTES, false)
                : new Preview(
                        form,
                        offered,
                        tokens,
                        text.length() > MOST_CHARACTERS,
                        start.orElseThrow().latin1());
    }

    private static List<Form> formsOf(String text) {
        if (XML_START.matcher(text).lookingAt()) {
            return List.of(Form.XML, Form.TEXT, Form.HEX);
        }
        if (JSON_START.matcher(text).lookingAt()) {
            return isJson(text) ? List.of(Form.JSON, Form.TEXT, Form.HEX) : List.of(Form.TEXT, Form.JSON, Form.HEX);
        }
        return text.startsWith("8=FIX") ? List.of(Form.FIX, Form.TEXT, Form.HEX) : List.of(Form.TEXT, Form.HEX);
    }

    /** The start of a long body counts if nothing is wrong before the cut. */
    private static boolean isJson(String text) {
        try (JsonParser parser = Json.createParser(new StringReader(text))) {
            while (parser.hasNext()) {
                parser.next();
            }
            return true;
        } catch (JsonParsingException e) {
            return text.length() > MOST_CHARACTERS
                    && e.getLocation().getStreamOffset() >= MOST_CHARACTERS - LONGEST_JSON_WORD;
        } catch (RuntimeException nestedTooDeeply) {
            return false;
        }
    }
}
