package io.parley.cli.output;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a value is written as text. */
public final class Cells {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]");

    private Cells() {}

    public static String text(Object value) {
        if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value instanceof UUID ? value.toString().toUpperCase(Locale.ROOT) : value.toString();
    }

    /** On one line, and with nothing in it that a terminal would obey. */
    public static String visible(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group()) {
                            case "\n" -> "\\n";
                            case "\r" -> "\\r";
                            case "\t" -> "\\t";
                            default ->
                                String.format(Locale.ROOT, "\\u%04X", (int)
                                        found.group().charAt(0));
                        }));
    }
}
