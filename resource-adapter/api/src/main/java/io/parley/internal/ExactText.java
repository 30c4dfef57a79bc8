package io.parley.internal;

import io.parley.BrokerException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Finds the characters that would change on their way into bytes, a database or XML. It never quotes the text. */
public enum ExactText {
    /** For text that becomes bytes or JSON. An encoder turns half a surrogate pair into a question mark. */
    ENCODED(point -> false, ""),

    /** For the text of a column. PostgreSQL cannot store NUL. */
    STORED(point -> point == 0, "NUL, which a database cannot store"),

    /** For text inside XML. */
    IN_XML(
            point -> (point < ' ' && point != '\t' && point != '\n' && point != '\r')
                    || point == 0xFFFE
                    || point == 0xFFFF,
            "which XML cannot hold"),

    /** For what the JVM has read from its command line, its environment or a terminal. */
    FROM_SYSTEM(
            point -> point == 0xFFFD,
            "which stands for bytes that are not text in this locale; use a UTF-8 locale, such as LC_ALL=C.UTF-8");

    @SuppressWarnings("ImmutableEnumChecker") // These have no state.
    private final IntPredicate changed;

    private final String why;

    ExactText(IntPredicate changed, String why) {
        this.changed = changed;
        this.why = why;
    }

    /** Returns the text, or throws a {@link BrokerException} whose message starts with {@code what}. */
    public String require(String what, String text) {
        return require(0, what, text);
    }

    /** The same, with Service Broker's number for the error. */
    public String require(int errorNumber, String what, String text) {
        Optional<String> fault = fault(text);
        if (fault.isPresent()) {
            throw new BrokerException(errorNumber, what + " " + fault.get());
        }
        return text;
    }

    /** What is wrong with the text, as the rest of a sentence about it. */
    public Optional<String> fault(String text) {
        int index = 0;
        while (index < text.length()) {
            int point = text.codePointAt(index);
            if (refuses(point)) {
                String reason =
                        isHalf(point) ? "half a surrogate pair, which is no character; was it cut short?" : why + ".";
                return Optional.of(
                        String.format(Locale.ROOT, "has U+%04X at position %d, %s", point, index + 1, reason));
            }
            index += Character.charCount(point);
        }
        return Optional.empty();
    }

    /** The text with U+FFFD for each such character. Only for reports, where there is nobody to refuse it to. */
    public String mended(String text) {
        return fault(text).isEmpty()
                ? text
                : text.codePoints()
                        .map(point -> refuses(point) ? 0xFFFD : point)
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString();
    }

    private boolean refuses(int point) {
        return isHalf(point) || changed.test(point);
    }

    private static boolean isHalf(int point) {
        return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
    }
}
