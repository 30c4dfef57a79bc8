package io.parley.engine.model;

import io.parley.Side;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The ids that begin with the same hexadecimal digits. */
public record IdRange(UUID first, int digits) {
    private static final int WHOLE = 32;
    private static final Pattern PREFIX = Pattern.compile("\\p{XDigit}{4," + WHOLE + "}");

    /** An id or its first four or more digits, in either case, with or without hyphens and braces. */
    public static Optional<IdRange> parse(String text) {
        String digits = text.replaceAll("[-{}]", "");
        return PREFIX.matcher(digits).matches()
                ? Optional.of(new IdRange(padded(digits, "0"), digits.length()))
                : Optional.empty();
    }

    public static IdRange of(UUID id) {
        return new IdRange(id, WHOLE);
    }

    public UUID last() {
        return padded(prefix(first), "f");
    }

    public boolean includes(UUID id) {
        return prefix(id).equals(prefix(first));
    }

    /** The handles that one side has in the conversations of this range. */
    public IdRange handles(Side side) {
        return new IdRange(padded(prefix(Handles.of(first, side)), "0"), digits);
    }

    private String prefix(UUID id) {
        return id.toString().replace("-", "").substring(0, digits);
    }

    private static UUID padded(String digits, String filler) {
        String whole = digits + filler.repeat(WHOLE - digits.length());
        return new UUID(
                HexFormat.fromHexDigitsToLong(whole, 0, WHOLE / 2),
                HexFormat.fromHexDigitsToLong(whole, WHOLE / 2, WHOLE));
    }
}
