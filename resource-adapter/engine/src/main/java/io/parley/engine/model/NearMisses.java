package io.parley.engine.model;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Guesses which name was meant, for error messages. */
public final class NearMisses {
    private static final int MAX_EDITS = 3;
    private static final int MAX_SUGGESTIONS = 3;
    private static final int MAX_SPELLED = 2;

    private NearMisses() {}

    /** A sentence with a leading blank that suggests the closest known names, or nothing if none is close. */
    public static String hint(String name, Collection<String> known) {
        int allowed = Math.min(MAX_EDITS, Math.max(1, name.length() / 3));
        List<String> close = known.stream()
                .filter(other ->
                        Math.abs(folded(other).length() - folded(name).length()) <= allowed || isLastPart(name, other))
                .filter(other -> distance(name, other) <= allowed || isLastPart(name, other))
                .sorted(Comparator.comparingInt((String other) -> distance(name, other))
                        .thenComparing(Comparator.naturalOrder()))
                .limit(MAX_SUGGESTIONS)
                .toList();
        return close.isEmpty()
                ? ""
                : " Did you mean '" + String.join("' or '", close) + "'?" + difference(name, close.get(0));
    }

    /** Spells out where two names part, unless that is plain to see. */
    private static String difference(String name, String known) {
        int[] written = name.codePoints().toArray();
        int[] wanted = known.codePoints().toArray();
        int start = Arrays.mismatch(written, wanted);
        if (start < 0 || isLastPart(name, known)) {
            return "";
        }
        int sameAtEnd = 0;
        while (start + sameAtEnd < Math.min(written.length, wanted.length)
                && written[written.length - 1 - sameAtEnd] == wanted[wanted.length - 1 - sameAtEnd]) {
            sameAtEnd++;
        }
        int[] has = Arrays.copyOfRange(written, start, Math.min(start + MAX_SPELLED, written.length - sameAtEnd));
        int[] needs = Arrays.copyOfRange(wanted, start, Math.min(start + MAX_SPELLED, wanted.length - sameAtEnd));
        if (IntStream.concat(Arrays.stream(has), Arrays.stream(needs)).allMatch(c -> c >= ' ' && c <= '~')) {
            return "";
        }
        return " At character " + (start + 1) + " your name has " + spelled(has) + ", where '" + known + "' has "
                + spelled(needs) + ".";
    }

    private static String spelled(int[] characters) {
        return characters.length == 0
                ? "nothing"
                : Arrays.stream(characters)
                        .mapToObj(c -> String.format(
                                Locale.ROOT,
                                "U+%04X %s",
                                c,
                                Objects.requireNonNullElse(Character.getName(c), "UNASSIGNED")))
                        .collect(Collectors.joining(" and "));
    }

    // As when Order is written for //shop/Order.
    private static boolean isLastPart(String name, String other) {
        return folded(other).endsWith("/" + folded(name)) || folded(other).endsWith("." + folded(name));
    }

    /** Levenshtein's, ignoring case and how accents are encoded. */
    private static int distance(String one, String other) {
        String from = folded(one);
        String to = folded(other);
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, column -> column);
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[to.length()];
    }

    private static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }
}
