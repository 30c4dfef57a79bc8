package io.parley.engine.script.statement;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a UNIQUEIDENTIFIER as T-SQL writes it. */
public final class Guids {
    private static final Pattern FORM = Pattern.compile("\\{?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})}?");

    private Guids() {}

    public static Optional<UUID> parse(String text) {
        Matcher guid = FORM.matcher(text.strip());
        return guid.matches() ? Optional.of(UUID.fromString(guid.group(1))) : Optional.empty();
    }
}
