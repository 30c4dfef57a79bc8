package io.parley.console.text;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of a finding's sentence.
 *
 * @param link where an id leads; empty for other text
 * @param command whether it is to be typed
 */
public record SentencePart(String text, String link, boolean command) {
    private static final Pattern MARKED = Pattern.compile("'(?<command>parley [^']++)'"
            + "|(?<=(?<dialog>[Dd]ialog )|[Mm]essage )(?<id>\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");

    /** Makes short links of the ids of dialogs and messages, and sets commands apart. */
    public static List<SentencePart> split(String sentence) {
        List<SentencePart> parts = new ArrayList<>();
        Matcher match = MARKED.matcher(sentence);
        int done = 0;
        while (match.find()) {
            parts.add(new SentencePart(sentence.substring(done, match.start()), "", false));
            if (match.group("id") == null) {
                parts.add(new SentencePart(match.group("command"), "", true));
            } else {
                UUID id = UUID.fromString(match.group("id"));
                parts.add(new SentencePart(
                        Formats.id(id), match.group("dialog") == null ? Links.failure(id) : Links.dialog(id), false));
            }
            done = match.end();
        }
        parts.add(new SentencePart(sentence.substring(done), "", false));
        return parts;
    }
}
